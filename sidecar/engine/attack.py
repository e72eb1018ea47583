"""One attack, from its declaration to what follows its result."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, NamedTuple
from zlib import crc32

from sidecar.board.board import Board
from sidecar.board.creature import Creature
from sidecar.board.reach import in_reach
from sidecar.board.space import Space
from sidecar.engine.facts import TOLD, Json, RefusalError, Why, why
from sidecar.engine.fight import Fight
from sidecar.engine.overrides import end_modifiers
from sidecar.engine.play import Play

Roll = Literal["normal", "advantage", "disadvantage"]


class Modifier(NamedTuple):
    why: Why
    bonus: int = 0
    roll: Roll = "normal"
    ignore_shield: bool = False


@dataclass(slots=True)
class Attack:
    attacker: Creature
    target: Creature
    kind: str = "melee"
    cause: str = "action"
    weapon_reach: float | None = None
    caster: Creature | None = None
    threat: Callable[[], bool] | None = None
    """For an attack that was offered: whether the attacker can still make it."""
    id: str = ""
    lost: bool = False
    outcome: str | None = None
    damage: float | None = None
    downed: bool = False
    shove: str = "push"

    @property
    def reach(self) -> float:
        return self.attacker.reach if self.weapon_reach is None else self.weapon_reach

    @property
    def min_reach(self) -> float:
        # A weapon shorter than the polearm's dead zone is another weapon.
        return self.attacker.min_reach if self.reach >= self.attacker.min_reach else 0

    @property
    def names(self) -> Json:
        return {"attacker": self.attacker.id, "target": self.target.id}

    @property
    def lapses(self) -> str:
        return "for anyone" if self.cause == "action" else "for its owner"

    def reaches(self, board: Board, here: Space, there: Space) -> bool:
        return in_reach(board, here, there, self.reach, self.min_reach)


def declare(play: Play, request: Json) -> None:
    attacker, target = play.creature(request["attacker"]), play.creature(request["target"])
    if attacker is target:
        raise RefusalError("invalid", why(None, "refused.own_target"), "/target")
    caster = play.creature(request["caster"]) if "caster" in request else None
    make_attack(play, Attack(attacker, target, request.get("kind", "melee"), "action", request.get("reach"), caster))


def make_attack(play: Play, attack: Attack) -> None:
    """Leaves `attack.outcome` None if it is lost or dropped."""
    # The id must survive re-runs and amendments, and tell a player nothing.
    parties = f"{crc32(f'{attack.attacker.id} {attack.target.id} {attack.cause}'.encode()):08x}"
    play.attacks[parties] = play.attacks.get(parties, 0) + 1
    attack.id = f"attack-{play.revision}-{parties}-{play.attacks[parties]}"
    play.depth += 1
    while not _resolve(play, attack):
        pass
    play.depth -= 1


def _unruled(fight: Fight, attack: Attack) -> Why | None:
    """Why no pack acts on it (C2, C9)."""
    if not fight.packs:
        return None
    too_far = None if attack.kind == "ranged" else fight.rules.arena.out_of_reach(fight, attack)
    if too_far is None and not (attack.attacker.in_play and attack.target.in_play):
        return why(None, "attack.no_part")
    return too_far


def _resolve(play: Play, attack: Attack) -> bool:
    """False if it must be declared afresh: it was out of reach, and the board was corrected before the roll."""
    fight, attacker, target = play.fight, attack.attacker, attack.target
    unruled = _unruled(fight, attack)
    if unruled and unruled.code != "attack.no_part":
        play.warn(attacker, "out_of_reach", unruled)
    ruled = unruled is None
    for pack in fight.packs if ruled else ():
        pack.before_attack(play, attack)
    if attack.lost or not (attacker.present and target.present):
        return True

    start, conditions = len(play.timeline.facts), target.conditions
    if "invisible" in attacker.conditions:
        for player in target.owners:
            play.switch("revealed", attacker.id, player, True)
    for pack in fight.packs if ruled else ():
        pack.attack_declared(play, attack)
    declaration = range(start, len(play.timeline.facts))
    for pack in fight.packs if ruled else ():
        pack.before_roll(play, attack)
    if attack.lost:
        return True

    def stands() -> bool:
        return attacker.present and target.present and (ruled or _unruled(fight, attack) is not None)

    result = play.roll(attack.id, attacker, attack.lapses, stands, lambda: _shown(fight, attack, unruled))
    if result is None:
        if attacker.present and target.present and not stands():
            return False
        play.note(why(None, "attack.dropped", **attack.names))
        return True
    about = attack.names | {"kind": attack.kind, "number": len(fight.slots["amendable"])}
    play.set("amendable", attack.id, about | result)
    attack.outcome = result["outcome"]
    if attack.outcome == "cancelled":
        _take_back(play, attack, declaration)
        return True
    # Judged against the declaration, since a tabletop may report the condition before the result.
    attack.downed = attack.outcome == "hit" and result["down"] is not None and result["down"] not in conditions
    _land(play, attack, result)
    for pack in fight.packs if ruled else ():
        pack.after_attack(play, attack)
    return True


def _land(play: Play, attack: Attack, result: Json) -> None:
    attack.damage, attack.shove = result.get("damage"), result.get("shove") or "push"
    if attack.kind == "shove":
        play.note(why(None, "attack.shoves" if attack.outcome == "hit" else "attack.shove_fails", **attack.names))
    elif attack.outcome == "miss":
        play.note(why(None, "attack.misses", **attack.names))
    else:
        code = "attack.hits" if attack.damage is None else "attack.damages"
        play.note(why(None, code, **attack.names, damage=attack.damage))
    end_modifiers(play, attack.attacker.id, "attack", attack.target.id)
    if down := result.get("down"):
        play.give_condition(attack.target, down, why(None, "attack.downs", who=attack.target.id, condition=down))


def _take_back(play: Play, attack: Attack, declaration: range) -> None:
    """Puts back what the declaration set, where nothing has changed it since."""
    play.note(why(None, "attack.cancelled", **attack.names))
    for index in reversed(declaration):
        slot, key, value, _ = play.timeline.facts[index]
        if slot not in TOLD and key in play.board.creatures and play.fight.get(slot, key) == value:
            play.set(slot, key, play.timeline.replaced[index], why(None, "taken_back", who=key))
    play.tokens_changed(None)


def _modifiers(fight: Fight, attack: Attack, unruled: Why | None) -> list[Modifier]:
    found: list[Modifier] = []
    for pack in fight.packs if attack.kind != "shove" else ():
        exempt = fight.exempt(attack.attacker, pack.name)
        if not unruled and not exempt:
            found.extend(pack.modifiers(fight, attack))
        elif pack.explains_melee and attack.kind == "melee":
            cause = unruled or why("gm", "exempt", who=attack.attacker.id, rule=pack.name)
            found.append(Modifier(why(pack.name, "no_bonus", because=list(cause))))
    for override in fight.overrides(attack.attacker.id, "modifier"):
        if override.get("target") in (None, attack.target.id):
            bonus, roll = int(override.get("bonus", 0)), override.get("roll", "normal")
            label = why("gm", "override.applies", label=override["label"], bonus=bonus, roll=roll)
            found.append(Modifier(label, bonus, roll))
    return found


def _shown(fight: Fight, attack: Attack, unruled: Why | None) -> Json:
    if fight.rules.arena.has_map:
        unruled = unruled or _unruled(fight, attack)
    protectors = [] if unruled else [one.id for pack in fight.packs for one in pack.protectors(fight, attack)]
    return {
        "id": attack.id,
        "key": attack.id,
        "kind": "attack",
        "token": attack.attacker.id,
        "timed": attack.cause != "action",
        "lapses": attack.lapses,
        "why": [None, "attack.declared", attack.names | {"kind": attack.kind, "cause": attack.cause}],
        "attack": attack.names | {"kind": attack.kind, "cause": attack.cause, "protectors": protectors},
        "modifiers": [[list(modifier.why), *modifier[1:]] for modifier in _modifiers(fight, attack, unruled)],
    }
