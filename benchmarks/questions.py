"""How often each seat is asked something, in three rounds on the cliff top."""

import statistics
from collections import Counter
from collections.abc import Iterator

from benchmarks.cliff import HEROES, ROUNDS, cliff_top
from sidecar.board.creature import Creature
from sidecar.engine.history.facts import Json
from sidecar.engine.play.play import Run
from sidecar.engine.play.question import Ask, Choice
from sidecar.playtest.bout import Bout
from sidecar.playtest.stage import Stage, line_up
from sidecar.rules.presets import START

SEEDS, MOST_QUESTIONS = range(200), 18


def _seat(creature: Creature) -> str:
    return creature.owners[0] if creature.owners else "GM"


class Overheard(Bout):
    """Notes whose each question is, and whom it keeps waiting."""

    def __init__(self, stage: Stage, seed: int) -> None:
        super().__init__(stage, str(seed))
        self.counts, self.squares_waited_for = {"questions": Counter[str](), "waits": Counter[str]()}, 0
        self.score = self.play(ROUNDS)

    def answer(self, play: Run, asked: Ask, is_automatic: bool) -> Json:
        if not is_automatic:
            own, acting = _seat(asked.creature), _seat(play.creature(self.fight.get("turn")["token"]))
            self.counts["questions"][own] += 1
            self.counts["waits"][acting] += play.is_held_up_by(asked) and own != acting
            self.squares_waited_for += play.is_held_up_by(asked) and isinstance(asked, Choice)
        return super().answer(play, asked, is_automatic)


def overheard(side_orders: Json, seeds: range = SEEDS) -> list[Overheard]:
    game = cliff_top(side_orders)
    stage = Stage(line_up(game.encounter), game.fight.rules.spec, game.catalog)
    return [Overheard(stage, seed) for seed in seeds]


def _spread(counts: list[int]) -> str:
    return f"{statistics.median(counts):g} ({min(counts)} to {max(counts)})"


def questions() -> Iterator[str]:
    calm, asked = overheard(START["side_orders"]), overheard({})
    columns = [[fight.counts[what] for fight in fights] for fights in (calm, asked) for what in ("questions", "waits")]
    yield "| Seat | Questions | Waits | Questions with no orders | Waits with no orders |\n|---|---|---|---|---|"
    for seat in ("GM", *(str(hero["id"]) for hero in HEROES)):
        cells = (_spread([counts[seat] for counts in column]) for column in columns)
        yield f"| {seat[0].upper()}{seat[1:]} | {' | '.join(cells)} |"
    yield f"| All | {' | '.join(_spread([counts.total() for counts in column]) for column in columns)} |\n"
    median = statistics.median(fight.questions for fight in calm)
    yield f"The median is {'within' if median <= MOST_QUESTIONS else '**over**'} its target of {MOST_QUESTIONS}."
    for name, fights in (("the starting orders", calm), ("none", asked)):
        waits = statistics.mean(fight.squares_waited_for for fight in fights)
        yield f"With {name}, a choice of square holds up play {waits:.2f} times a fight."
