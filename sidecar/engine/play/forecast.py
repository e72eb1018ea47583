"""What each square of a question would change: the real rules, run and rewound. It weighs the order `notable`."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import combinations
from typing import TYPE_CHECKING, NamedTuple

from sidecar.board.creature import Creature
from sidecar.board.effort import TooMuchEffortError
from sidecar.board.steps import Surroundings
from sidecar.engine.history.facts import Json, Why, why
from sidecar.engine.play.attack import Attack
from sidecar.engine.play.edge import from_packs
from sidecar.engine.play.fight import FightState, without
from sidecar.engine.play.question import ADVANTAGE_IS_WORTH, Question

if TYPE_CHECKING:
    from sidecar.engine.play.recorder import Recorder

HARM = {"drop": 12, "hazard": 6}
FREEING_IS_WORTH = 8
ONE_ATTACK = 50
"""The effort of trying an attack through every pack."""
PRONE_IS_WORTH = ADVANTAGE_IS_WORTH


class Benefit(NamedTuple):
    bonus: int = 0
    advantage: bool = False

    @property
    def worth(self) -> int:
        return self.bonus + ADVANTAGE_IS_WORTH * self.advantage


Flanks = dict[tuple[Creature, Creature], Benefit]
"""For each attacker and a target that it threatens, what it would get for where they all stand."""
Hold = tuple[Creature, str, Creature]
"""A victim, its condition, and a source of that."""


class Forecast(NamedTuple):
    changes: list[Why]
    gain: int
    """For the chooser's side, in points on a d20."""
    matters: bool
    urgent: bool = False
    """It sends an enemy over a drop, or frees an ally."""
    escapes: bool = False
    keeps_hold: bool = True


def forecasts(
    play: Recorder,
    question: Question,
    chooser: Creature,
    movers: tuple[Creature, Creature],
    options: list[Json],
    unknown: Iterable[Creature],
) -> list[Forecast] | None:
    """`movers` are whom `target_to` and `attacker_to` move. None on a board too crowded to tell."""
    masked, memory = {one for one in unknown if one not in movers}, play.timeline.memory
    # A question is built anew whenever the board changes under it, so the very same options mean the same board.
    if (latest := memory.get("forecasts")) and latest[0][0] is options[0] and latest[1] == masked:
        return list(latest[2])
    start, upsets, play.upsets = len(play.timeline.facts), play.upsets, []
    try:
        with play.board.effort.apart(), without(play.fight, masked):
            forecaster = _Forecaster(play, question, chooser, movers)
            found = [forecaster.of(option) for option in options]
        memory["forecasts"] = options, masked, found
        return found
    except TooMuchEffortError:
        play.timeline.rewind(start)
        return None
    finally:
        play.upsets = upsets


class _Forecaster:
    def __init__(self, play: Recorder, question: Question, chooser: Creature, movers: tuple[Creature, Creature]):
        self.play, self.fight, self.question, self.chooser = play, play.fight, question, chooser
        self.target, self.attacker = movers
        feet = self.fight.board.crowd.longest_reach + 2 * self.fight.map.cell
        near = {one for mover in movers for one in self.fight.rules.arena.near(self.fight, mover, feet)}
        self.around = sorted(near, key=lambda one: one.id)
        judging = [pack for pack in self.fight.rules.packs if pack.explains_melee]
        self.rules = {pack.name for pack in judging}
        self.is_flanking = all(pack.for_flanking and pack.for_flanking(self.fight) for pack in judging)
        self.rings = {one: self._ring(one, self.fight.near(one)) for one in self.around if judging}
        """For each creature, the enemies who reach it."""
        self.flanks_on = {target: self._flanks_on(target, ring) for target, ring in self.rings.items()}
        self.before = {pair: benefit for own in self.flanks_on.values() for pair, benefit in own.items()}
        self.threats = self.fight.threats_to(chooser)
        self.holds = _holds(self.fight, movers) if self.fight.slots["sources"] else []

    def of(self, option: Json) -> Forecast:
        met, in_line = self._ground(option)
        harm, changes = self._harm(met)
        to_an_enemy = self.chooser.is_enemy_of(self.target)
        gain = harm if to_an_enemy else -harm
        if option["consequence"] == "blocked":
            return Forecast(changes, gain, gain > 0 and in_line)
        after, is_clear, freed = self._moved(option)
        for victim, condition, _ in freed:
            gain += FREEING_IS_WORTH * (-1 if victim.is_enemy_of(self.chooser) else 1)
            changes.append(why(None, "change.freed", who=victim.id, condition=condition))
        escapes = _is_flanked(self.before, self.chooser) and not _is_flanked(after, self.chooser)
        changes += [why(None, "change.clear")] if is_clear else [why(None, "change.unflanked")] if escapes else []
        for attacker in self.around if after != self.before else ():
            (then, former), (now, target) = _best(self.before, attacker), _best(after, attacker)
            if lead := now.worth - then.worth:
                gain += -lead if attacker.is_enemy_of(self.chooser) else lead
                code = "change.loses.on" if not now.worth else "change.gets.on" if lead > 0 else "change.down_to.on"
                (bonus, advantage), whom = (now, target) if now.worth else (then, former)
                roll = "advantage" if advantage else "normal"
                changes.append(why(None, code, who=attacker.id, target=whom.id, bonus=bonus, roll=roll))
        keeps_hold = all(source is not self.chooser for *_, source in freed)
        if (harm and not to_an_enemy) or not keeps_hold:
            return Forecast(changes, gain, matters=False, keeps_hold=keeps_hold)
        rescues = any(victim.side == self.chooser.side for victim, *_ in freed)
        matters = gain > 0 or harm > 0 or escapes or rescues or (is_clear and gain == 0)
        return Forecast(changes, gain + is_clear, matters, rescues or (harm > 0 and met == "drop"), escapes)

    def _ground(self, option: Json) -> tuple[str, bool]:
        """What the target meets, as far as the chooser knows; and False if that is only a creature off to one side."""
        target, met, board = self.target, option["consequence"], self.fight.board
        if met != "blocked" or not target.can_move or target.at is None:
            return met, True
        by = round(option["target_to"][0] - target.at[0]), round(option["target_to"][1] - target.at[1])
        direction, around = self.fight.map.direction(self.attacker, target), Surroundings(board, target)
        is_straight = direction is not None and by in self.fight.map.ahead(direction)
        return around.step(by).consequence, is_straight or around.with_nobody_about().step(by).blocked

    def _harm(self, met: str) -> tuple[int, list[Why]]:
        target = self.target
        if met == "open" or not target.in_play:
            return 0, []
        can_fall = target.can_be_made("prone") and not target.is_prone
        falls = self.question.topples and met != "hazard" and can_fall
        is_held = met == "blocked" and not target.can_move
        changes = [why(None, f"change.{met}")] * (not is_held) + [why(None, "change.prone", who=target.id)] * falls
        return HARM.get(met, 0) + PRONE_IS_WORTH * falls, changes

    def _moved(self, option: Json) -> tuple[Flanks, bool, list[Hold]]:
        """The flanks afterwards, whether the chooser has got clear of every enemy, and the holds that are broken."""
        play, fight, start = self.play, self.fight, len(self.play.timeline.facts)
        for mover, to in ((self.target, option["target_to"]), (self.attacker, option.get("attacker_to"))):
            if to:
                play.place(mover, to, why(None, "moves", who=mover.id, to=to, mode="forced"))
        play.announce("board_change", [*fight.saddle_mates(self.target), *fight.saddle_mates(self.attacker)])
        freed = [hold for hold in self.holds if hold[2] not in hold[0].sources(hold[1])]
        keys = {fact.key for fact in play.timeline.facts[start:]}
        flanks = self._flanks([one for id in sorted(keys) if (one := fight.board.creatures.get(id))])
        has_left = bool(self.threats) and not any(fight.threatens(one, self.chooser) for one in self.threats)
        is_clear = has_left and not fight.threats_to(self.chooser)
        play.timeline.rewind(start)
        return flanks, is_clear, freed

    def _ring(self, target: Creature, among: Iterable[Creature]) -> list[Creature]:
        fight, reaches = self.fight, self.fight.rules.arena.reaches
        return [one for one in among if one.is_enemy_of(target) and reaches(fight, one, target)]

    def _flanks(self, changed: list[Creature]) -> Flanks:
        """Flanking is judged again only for a target that has changed, or whose ring has."""
        flanks: Flanks = {}
        moved = set(changed)
        for target, ring in self.rings.items():
            if target in moved:
                flanks |= self._flanks_on(target, self._ring(target, self.fight.near(target)))
                continue
            coming = self._ring(target, changed)
            if coming or not (self.is_flanking and moved.isdisjoint(ring)):
                flanks |= self._flanks_on(target, [one for one in ring if one not in moved] + coming)
            elif self.before:
                flanks |= self.flanks_on[target]
        return flanks

    def _flanks_on(self, target: Creature, ring: list[Creature]) -> Flanks:
        """Only the packs that judge every melee attack count. What the others give comes and goes with any step."""
        play, fight = self.play, self.fight
        flanks: Flanks = {}
        for attacker in ring if not self.is_flanking or (len(ring) > 1 and _is_between(fight, target, ring)) else ():
            if attacker in self.rings and fight.threatens(attacker, target):
                fight.board.effort.spend(ONE_ATTACK)
                attack, start = Attack(attacker, target), len(play.timeline.facts)
                play.announce("declaration", attack)
                edge = from_packs(fight, attack, None, for_position=True)
                given = [one for one in edge.modifiers if one[0][0] in self.rules]
                play.timeline.rewind(start)
                benefit = Benefit(sum(one[1] for one in given), any(one[2] == "advantage" for one in given))
                if benefit.worth > 0:
                    flanks[attacker, target] = benefit
        return flanks


def _is_between(fight: FightState, target: Creature, ring: list[Creature]) -> bool:
    return any(fight.map.opposite(*pair, target) for pair in combinations([one.space.cells for one in ring], 2))


def _holds(fight: FightState, movers: Iterable[Creature]) -> list[Hold]:
    """Those that the movers are at either end of."""
    mates = {mate.id for mover in movers for mate in fight.saddle_mates(mover)}
    victims = [
        fight.board.creatures[id] for id in sorted(mates.union(*(fight.pointers("sources", id) for id in mates)))
    ]
    return [
        (victim, condition, source)
        for victim in victims
        for condition in fight.get("sources", victim.id, ())
        for source in victim.sources(condition)
        if not victim.hidden
    ]


def _is_flanked(flanks: Flanks, creature: Creature) -> bool:
    return any(target is creature for _, target in flanks)


def _best(flanks: Flanks, attacker: Creature) -> tuple[Benefit, Creature]:
    """And against whom, if it is worth anything."""
    own = ((benefit, target) for (one, target), benefit in flanks.items() if one is attacker)
    return max(own, key=lambda pair: pair[0].worth, default=(Benefit(), attacker))
