"""Melee for Metalheads: two speeds, and two ways out of a fight."""

from collections.abc import Iterator, Sequence
from functools import partial

from sidecar.board.creature import Creature
from sidecar.board.grid import EPSILON
from sidecar.board.reach import NEXT_TO, in_reach
from sidecar.board.space import tidy
from sidecar.engine.acts import EXITS, take_stance
from sidecar.engine.attack import Attack, Modifier
from sidecar.engine.facts import Json, Why, why
from sidecar.engine.fight import Fight
from sidecar.engine.offers import by_initiative, offer_attack
from sidecar.engine.pack import Pack
from sidecar.engine.play import Play
from sidecar.engine.walk import Walk

RULE = "withdrawal"
PURSUIT_BONUS = 2
THIS_TURN = ("began", "walked", "attacked", "struck")


def in_melee_with(fight: Fight, creature: Creature) -> list[str]:
    """W1."""
    board = fight.board
    return [
        enemy.id
        for enemy in (board.around(creature.space, board.grid.reach_cells(NEXT_TO)) if creature.in_play else ())
        if enemy.is_enemy_of(creature) and enemy.can_fight and in_reach(board, enemy.space, creature.space, NEXT_TO)
    ]


def _speed(creature: Creature) -> float:
    body = creature.body
    return body.fly if body.fly and ("flying" in body.conditions or not body.speed) else body.speed


def _half_speed(fight: Fight, creature: Creature) -> float:
    grid = fight.board.grid
    return tidy(grid.whole_cells(_speed(creature) / 2) * grid.feet)


def _walked(fight: Fight, creature: Creature) -> float:
    return tidy(fight.get("walked", creature.body.id, 0))


def _ran(fight: Fight, creature: Creature) -> bool:
    return _walked(fight, creature) > _speed(creature) + EPSILON


def _exit_this_turn(fight: Fight, creature: Creature) -> Json | None:
    return fight.get("left", creature.id) if fight.has_turn(creature) else None


class Withdrawal(Pack):
    name = RULE
    title = "Withdrawal"
    about = "Withdraw at half speed and strike first at a pursuer, or retreat at full speed and be easier to hit."
    author = "Melee for Metalheads, part 1"
    slots = (*THIS_TURN, "left")

    def turn_started(self, play: Play, creatures: Sequence[Creature]) -> None:
        for slot in THIS_TURN:
            play.clear(slot)
        for creature in creatures:
            play.set("left", creature.id, None)
            if play.fight.status == "running":
                play.set("began", creature.id, in_melee_with(play.fight, creature) or None)

    def walk_started(self, play: Play, walk: Walk) -> None:
        fight, mover = play.fight, walk.mover
        if fight.get("turn") is None:
            # With no turns to add up over, each walk stands alone.
            for slot in THIS_TURN:
                play.clear(slot)
        walk.notes["from_melee"] = [one for one in fight.board.saddle_mates(mover) if _is_with_first_foes(fight, one)]

    def after_step(self, play: Play, walk: Walk) -> None:
        fight, mover = play.fight, walk.mover
        play.set("walked", mover.body.id, fight.get("walked", mover.body.id, 0) + walk.feet)
        for creature in by_initiative(play.board.creatures[id] for id in fight.slots["left"]):
            if not in_reach(play.board, creature.space, walk.leaving, NEXT_TO):
                _first_strike(play, walk, creature)

    def walk_ended(self, play: Play, walk: Walk) -> None:
        mates = play.board.saddle_mates(walk.mover)
        for creature in mates:
            _leave_melee(play, walk, creature)
        if reason := next(filter(None, (_too_far(play.fight, creature) for creature in mates)), None):
            play.warn(walk.mover, "too_far", reason)

    def stance_declared(self, play: Play, creature: Creature) -> None:
        """To call a retreat a withdrawal afterwards is to have withdrawn too far."""
        fight = play.fight
        fled = (_exit_this_turn(fight, creature) or {}).get("exit") == "retreat"
        if fled and fight.has_stance(creature, "withdraw"):
            play.set("left", creature.id, {"exit": "withdraw", "declared": True})
            if reason := _too_far(fight, creature):
                play.warn(creature, "too_far", reason)

    def attack_declared(self, play: Play, attack: Attack) -> None:
        """W2."""
        fight, attacker = play.fight, attack.attacker
        if attack.cause != "action":
            return
        play.set("attacked", attacker.id, True)
        if _exit_this_turn(fight, attacker):
            play.warn(attacker, "cannot_attack", why(RULE, "withdrawal.attack_after_leaving", who=attacker.id))
        elif _ran(fight, attacker):
            reason = why(RULE, "withdrawal.attack_after_running", who=attacker.id, feet=_walked(fight, attacker))
            play.warn(attacker, "cannot_attack", reason)

    def modifiers(self, fight: Fight, attack: Attack) -> Iterator[Modifier]:
        """W5."""
        target = attack.target
        if attack.kind == "melee" and fight.has_stance(target, "retreat"):
            yield Modifier(why(RULE, "withdrawal.retreating", target=target.id), PURSUIT_BONUS, ignore_shield=True)

    def spares(self, fight: Fight, walk: Walk, enemy: Creature) -> bool:
        """W6."""
        return any(enemy.id in fight.get("began", one.id, ()) for one in fight.board.saddle_mates(walk.mover))

    def describe(self, fight: Fight) -> dict[str, Json]:
        return {
            id: {"in_melee": bool(in_melee_with(fight, creature)), "walked": _walked(fight, creature)}
            for id, creature in fight.board.creatures.items()
        }


def _is_with_first_foes(fight: Fight, creature: Creature) -> bool:
    """Whether it is in melee with any enemy that it began its turn with."""
    began = fight.get("began", creature.id)
    return began is not None and not set(began).isdisjoint(in_melee_with(fight, creature))


def _leave_melee(play: Play, walk: Walk, creature: Creature) -> None:
    """W3."""
    fight = play.fight
    left = _exit_this_turn(fight, creature)
    got_away = creature in walk.notes.get("from_melee", ()) and creature.in_play
    if left is None and (not got_away or _is_with_first_foes(fight, creature)):
        return
    stance = _declared_exit(fight, creature)
    declared = stance is not None
    if stance is None:
        stance = "withdraw" if _walked(fight, creature) <= _half_speed(fight, creature) + EPSILON else "retreat"
    code = "stance.taken" if declared else f"withdrawal.read_as_{stance}"
    take_stance(play, creature, stance, why(RULE, code, who=creature.id, stance=stance))
    play.set("left", creature.id, {"exit": stance, "declared": declared})


def _declared_exit(fight: Fight, creature: Creature) -> str | None:
    """Its own word, or its rider's or mount's, and not a stance that was read from an earlier walk."""
    for one in filter(fight.has_turn, fight.board.saddle_mates(creature)):
        left = fight.get("left", one.id)
        for exit in EXITS:
            if fight.has_stance(one, exit) and (left is None or left["declared"] or left["exit"] != exit):
                return exit
    return None


def _too_far(fight: Fight, mover: Creature) -> Why | None:
    """W2 and W3: the tightest limit that binds it, if it has passed that."""
    speed, left = _speed(mover), _exit_this_turn(fight, mover)
    if left:
        pace, most = left["exit"], _half_speed(fight, mover) if left["exit"] == "withdraw" else speed
    elif fight.get("attacked", mover.id):
        pace, most = "attack", speed
    else:
        pace, most = "run", speed * (3 if fight.rules.system == "bx" else 2)
    feet = _walked(fight, mover)
    if feet <= most + EPSILON:
        return None
    return why(RULE, "withdrawal.too_far", who=mover.id, feet=feet, most=most, pace=pace)


def _first_strike(play: Play, walk: Walk, creature: Creature) -> None:
    """W4."""
    fight, pursuer = play.fight, walk.mover

    def applies() -> bool:
        return (
            fight.get("left", creature.id, {}).get("exit") == "withdraw"
            and fight.has_stance(creature, "withdraw")
            and pursuer.id not in fight.get("struck", creature.id, ())
            and fight.threatens(creature, pursuer)
            and in_reach(play.board, creature.space, pursuer.space, NEXT_TO)
            and not walk.stopped
        )

    attack = Attack(creature, pursuer, cause="first_strike", threat=partial(fight.threatens, creature, pursuer))
    reason = why(RULE, "withdrawal.first_strike", **attack.names)
    if offer_attack(play, attack, reason, applies, free=True) and creature.present:
        play.switch("struck", creature.id, pursuer.id, True)
