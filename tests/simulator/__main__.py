"""The long run: make simulate."""

from collections import Counter

import click

from tests.simulator.fights import simulate


@click.command()
@click.option("--first", default=0, help="The first seed.")
@click.option("--seeds", default=1000)
@click.option("--requests", default=200, help="For each seed.")
@click.option("--trace", is_flag=True, help="Print each request.")
def main(first, seeds, requests, trace):
    total = Counter()
    for seed in range(first, first + seeds):
        tally, digest = simulate(seed, requests, print if trace else lambda line: None)
        total += tally
        print(f"seed {seed}: {digest}", flush=True)
    print(dict(sorted(total.items())))


main()
