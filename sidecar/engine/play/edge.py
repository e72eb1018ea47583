"""What is added to an attack's roll, and what of that each player may be told."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Literal

from sidecar.engine.history.faces import concealed, unseen_by_players
from sidecar.engine.history.facts import Json, Why, why
from sidecar.engine.history.reasons import checked
from sidecar.engine.history.standing_overrides import modifiers_on
from sidecar.engine.play.fight import FightState, without

if TYPE_CHECKING:
    from sidecar.engine.play.attack import Attack

ROLLS = ("normal", "advantage", "disadvantage")
AMBUSH = "attack.hidden"
"""C2: all that keeps the house rules off is that the attacker is hidden. The ordinary game still applies."""


class Edge:
    """Public: its methods. It passes through every pack in turn."""

    def __init__(self) -> None:
        self.rule = ""
        self.modifiers: list[list[Any]] = []
        self.is_critical = False

    def add(
        self,
        reason: Why,
        bonus: int = 0,
        roll: Literal["normal", "advantage", "disadvantage"] = "normal",
        ignore_shield: bool = False,
    ) -> None:
        if type(bonus) is not int or abs(bonus) > 1000 or roll not in ROLLS:
            raise TypeError(f"a bonus is a whole number up to 1000, and a roll is one of {ROLLS}")
        self.modifiers.append([list(checked(reason)), bonus, roll, bool(ignore_shield)])

    def nothing(self, because: Why) -> None:
        """Says why this pack gives no bonus."""
        self.add(why(self.rule, "no_bonus", because=list(checked(because))))

    def critical(self, reason: Why) -> None:
        """Any hit will be a critical one."""
        self.is_critical = True
        self.add(reason)

    def cancel(self, rule: str, because: Why) -> None:
        """Takes away what an earlier pack gave."""
        for modifier in self.modifiers:
            if modifier[0][0] == rule and (modifier[1] or modifier[2] != "normal"):
                modifier[:] = [rule, "no_bonus", {"because": list(checked(because))}], 0, "normal", False


def from_packs(fight: FightState, attack: Attack, unruled: Why | None, for_position: bool = False) -> Edge:
    """`for_position` leaves out the ordinary game's own modifiers, which take no flank away."""
    edge, attacker = Edge(), attack.attacker
    is_overridden = attacker.id in fight.slots["overrides"]
    for pack, hook in fight.hooks["modifiers"] if not attack.is_contest else ():
        if for_position and pack.hidden_too and not pack.explains_melee:
            continue
        edge.rule = pack.name
        is_exempt = is_overridden and fight.exempt(attacker, pack.name)
        if (not unruled or (pack.hidden_too and unruled.code == AMBUSH)) and not is_exempt:
            hook(fight, attack, edge)
        elif pack.explains_melee and attack.kind == "melee":
            edge.nothing(unruled or why("gm", "exempt", who=attacker.id, rule=pack.name))
    return edge


def _edge(fight: FightState, attack: Attack, unruled: Why | None) -> Edge:
    edge = from_packs(fight, attack, unruled)
    for holder, override in modifiers_on(fight, attack.attacker, attack.target):
        bonus, roll = int(override.get("bonus", 0)), override.get("roll", "normal")
        code = "override.shown" if override.get("shown", holder.owners) else "override.applies"
        edge.add(why("gm", code, label=override["label"], bonus=bonus, roll=roll), bonus, roll)
    return edge


def _as_players_know(fight: FightState, attack: Attack, unruled: Why | None, true: list[list[Any]]) -> list[Any]:
    """For each group of players, what it would be without those unknown to them; None where that is the same."""
    versions: list[Any] = []
    others = concealed(fight, but=(attack.attacker, attack.target))
    with without(fight, others):
        if not others or _edge(fight, attack, unruled).modifiers == true:
            return []
    for unseen, players in unseen_by_players(fight, others):
        fight.board.effort.spend(len(unseen) // 2)
        with without(fight, unseen):
            seeming = _edge(fight, attack, unruled).modifiers
        versions.append([players, None if seeming == true else _reconciled(seeming, true)])
    return versions if any(seeming is not None for _, seeming in versions) else []


def _reconciled(seeming: list[list[Any]], true: list[list[Any]]) -> list[list[Any]]:
    """The totals must be the true ones, so what is left over is the GM's."""
    rolls, shieldless = {one[2] for one in true}, any(one[3] for one in true)
    kept = [one for one in seeming if (one[2] == "normal" or one[2] in rolls) and one[3] <= shieldless]
    bonus = sum(one[1] for one in true) - sum(one[1] for one in kept)
    rest = [(bonus, "normal", False)] if bonus else []
    rest += [(0, roll, False) for roll in ROLLS[1:] if roll in rolls and all(one[2] != roll for one in kept)]
    rest += [(0, "normal", True)] if shieldless > any(one[3] for one in kept) else []
    if not rest:
        return kept
    unexplained = [[["gm", "withheld", {"bonus": one[0], "roll": one[1]}], *one] for one in rest]
    return [one for one in kept if one[1] or one[2] != "normal" or one[3]] + unexplained


def shown_attack(fight: FightState, attack: Attack, unruled: Why | None) -> Json:
    about = attack.ids | {"kind": attack.kind, "cause": attack.cause}
    edge = _edge(fight, attack, unruled)
    modifiers = edge.modifiers
    shown = {
        "id": attack.id,
        "key": attack.id,
        "kind": "attack",
        "token": attack.attacker.id,
        "timed": attack.cause != "action",
        "lapses": attack.lapses,
        "blocking": attack.cause != "action",
        "why": [None, "attack.declared", dict(about)],
        "attack": about,
        "modifiers": modifiers,
    }
    if edge.is_critical:
        about["critical_on_hit"] = True
    ruled = fight.running and not unruled
    for pack, one in fight.rules.attack_fields:
        if (ruled or pack.on == "always") and (value := one.read(fight, attack)) is not None:
            about[one.name] = one.field.stored(value)
    if fight.board.concealed and (versions := _as_players_know(fight, attack, unruled, modifiers)):
        shown["as_known"] = versions
    return shown
