"""One fight, from initiative to its end."""

from random import Random
from typing import NamedTuple

from sidecar.board.creature import Creature
from sidecar.engine.actions.commands import command_for
from sidecar.engine.actions.results import edge_of, reported
from sidecar.engine.history.facts import Fact, Json, Why, why
from sidecar.engine.play.play import Run
from sidecar.engine.play.question import Ask
from sidecar.engine.play.turn_order import turns
from sidecar.playtest.answers import sensible_answer
from sidecar.playtest.arms import Arm, d20
from sidecar.playtest.blows import best_melee
from sidecar.playtest.rehearsal import Rehearsal
from sidecar.playtest.stage import Stage, is_standing
from sidecar.playtest.tactics import Turn

MOST_ROUNDS = 100
OWN_MOVES = ("moves", "carried")


class Score(NamedTuple):
    party_wins: int
    rounds: int
    party_damage: int
    party_downed: int
    questions: int
    forced_moves: int
    cut_off: int


def is_fall(reason: Why) -> bool:
    """Whether its `who` has gone over a drop."""
    return reason.code == "enters.drop" or (reason.code == "trap.sprung" and reason.figures["trap"] == "drop")


class Bout:
    def __init__(self, stage: Stage, seed: str) -> None:
        stage.rewind()
        self.stage, self.fight, self.luck = stage, stage.fight, Random(seed)
        self.questions = self.forced_moves = 0
        self._wielded: Arm | None = None
        """By the one whose action it is."""

    def play(self, most_rounds: int = MOST_ROUNDS) -> Score:
        stage, round, is_stuck = self.stage, 0, False
        before = sum(map(stage.hit_points, stage.party))
        order = self.roll_initiative()
        while round < most_rounds and not (self.is_over or is_stuck):
            round, is_stuck = round + 1, True
            for sharing in order:
                is_stuck &= not self._give_turn(
                    [one for one in sharing if one in stage.fighters and is_standing(one)], round
                )
        downed = sum(not is_standing(one) for one in stage.party)
        damage, is_over = before - sum(map(stage.hit_points, stage.party)), self.is_over
        wins = is_over and downed < len(stage.party)
        return Score(int(wins), round, damage, downed, self.questions, self.forced_moves, int(not is_over))

    @property
    def is_over(self) -> bool:
        heroes = sum(map(is_standing, self.stage.party))
        return not heroes or heroes == sum(map(is_standing, self.stage.fighters))

    def roll_initiative(self) -> list[list[Creature]]:
        """Ties go by luck, where the table gives them to the party."""
        by_sides, rolls = self.fight.get("setting", "by_sides"), dict[str | None, float]()
        for one in self.stage.fighters:
            own = d20(self.luck) + self.luck.random()
            initiative = rolls.setdefault(one.side, own) if by_sides else own + one.modifier("dex")
            self.stage.timeline.record("token", one.id, self.fight.get("token", one.id) | {"initiative": initiative})
        return turns(self.fight)

    def _give_turn(self, sharing: list[Creature], round: int) -> bool:
        """Whether anything came of it, or may next time."""
        if not sharing or self.is_over:
            return False
        self.do({"type": "turn.start", "token": sharing[0].id, "round": round, "with": [one.id for one in sharing[1:]]})
        return sum(Turn(self.stage, one, self.luck, self.do).take() for one in sharing if not self.is_over) > 0

    def rehearse(self) -> Run:
        self.fight.board.effort.renew()
        return Rehearsal(self.stage.timeline, self)

    def do(self, request: Json, arm: Arm | None = None) -> None:
        facts, self._wielded = self.stage.timeline.facts, arm
        start = len(facts)
        command_for(self.fight, request).run(self.rehearse(), request)
        self._take_stock(facts[start:])

    def _take_stock(self, facts: list[Fact]) -> None:
        for slot, _, _, reason in facts:
            if slot == "at" and reason and reason.code not in OWN_MOVES:
                self.forced_moves += 1
            elif slot == "notice" and reason and is_fall(reason):
                for one in self.fight.saddle_mates(self.fight.board.creatures[reason.figures["who"]]):
                    self.put_out(one)

    def put_out(self, creature: Creature) -> None:
        reason = why(None, "attack.downs", who=creature.id, condition="dead")
        self.rehearse().give_condition(creature, "dead", reason)

    def answer(self, play: Run, asked: Ask, is_automatic: bool) -> Json:
        self.questions += not is_automatic
        return sensible_answer(self.stage, play, asked, self.luck)

    def result(self, shown: Json) -> Json:
        attack = shown["attack"] | {"edge": edge_of(self.fight, shown)}
        return reported(self.fight, self.roll(attack), attack)

    def roll(self, attack: Json) -> Json:
        """The fields of its `attack.result`."""
        fight, luck, edge = self.fight, self.luck, attack["edge"]
        attacker, target = (fight.board.creatures[attack[party]] for party in ("attacker", "target"))
        arm = self._wielded if attack["cause"] == "action" else best_melee(self.stage, attacker, target)
        if arm is None:
            return {"outcome": "cancelled"}
        natural, bonus = d20(luck, edge.get("roll", "normal")), arm.to_hit + edge["bonus"]
        critical = edge.get("critical", False) or (natural == 20 and fight.system == "5e")
        if natural == 20 and fight.system == "3.5":
            critical = (again := d20(luck)) == 20 or (again > 1 and again + bonus >= self.stage.needed(target))
            damage = sum(arm.damage.roll(luck) for _ in range(1 + critical))
        else:
            damage = arm.damage.roll(luck, 1 + critical)
        dice = {"natural": natural, "total": natural + bonus, "critical": critical, "damage": damage}
        return {"outcome": "rolled", **dice, "tags": arm.tags}
