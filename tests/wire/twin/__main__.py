"""The long run: python -m tests.wire.twin."""

from collections import Counter

import click

from tests.wire.twin.twins import LeakError, Twins


@click.command()
@click.option("--first", default=0, help="The first seed.")
@click.option("--seeds", default=1000)
@click.option("--steps", default=40, help="For each seed.")
@click.option("--trace", is_flag=True, help="Print each request.")
def main(first, seeds, steps, trace):
    """Print the first leak in each place, and how many seeds had one there."""
    tally, leaks = Counter(), Counter()
    for seed in range(first, first + seeds):
        twins = Twins(seed, trace=print if trace else lambda line: None)
        try:
            twins.play(steps)
        except LeakError as leak:
            if not leaks[leak.where]:
                print(f"Seed {seed} ({twins.secret}, {twins.mix}): {leak}", flush=True)
            leaks[leak.where] += 1
        tally += twins.tally
    print(f"Compared: {dict(sorted(tally.items()))}\nLeaks: {dict(leaks)}")
    raise SystemExit(bool(leaks))


main()
