"""The save that stops an Advance."""

import math
from collections.abc import Callable

from sidecar.board.creature import HELPLESS
from sidecar.engine.facts import Json, Why, not_allowed, why
from sidecar.engine.play import Play
from sidecar.engine.question import DECLINE, Question
from sidecar.rules.advance.exchange import RULE, Exchange
from sidecar.rules.advance.pushes import Push

LOWEST_DC, HIGHEST_DC = 10, 30


def halt(exchange: Exchange, picked: Callable[[], Push | None]) -> bool:
    """Whether the target stands firm. `picked` gives the push, or None once that is gone."""
    play, target = exchange.play, exchange.target

    def grounds() -> list[str]:
        push = picked()
        return [] if push is None or exchange.size_lead >= 2 else _grounds(exchange, push.ground)

    saved = save(exchange, grounds, picked)
    if saved is None and picked() is not None:
        code = "halt.outsized" if exchange.size_lead >= 2 else "halt.no_ground"
        helpless = not target.conditions.isdisjoint(HELPLESS)
        play.note(why(RULE, "halt.helpless" if helpless else code, **exchange.attack.names))
    return bool(saved)


def _grounds(exchange: Exchange, into: frozenset[str]) -> list[str]:
    """H1."""
    fight, target = exchange.fight, exchange.target
    free = {
        "steady": fight.has_stance(target, "steady"),
        "larger": exchange.size_lead < 0,
        "shield": "shield" in target.traits and not fight.has_stance(target, "retreat"),
        "hazard": "hazard" in into,
        "drop": "drop" in into,
        "obstacle": "blocked" in into or "difficult" in into,
        "immobile": not target.can_move,
    }
    return [name for name, applies in free.items() if applies] or (["reaction"] if fight.can_react(target) else [])


def _dc(exchange: Exchange) -> tuple[int, Why]:
    """H3."""
    attacker, damage = exchange.attacker, exchange.attack.damage
    if "dc" in exchange.play.ruling:
        return int(exchange.play.ruling["dc"]), why("gm", "dc.set")
    if exchange.setting("halt_dc") == "proficiency":
        basis = "proficiency" if attacker.figures["cr"] is None else "cr"
        figure = math.floor(attacker.figures[basis])
        if 8 + figure > HIGHEST_DC:
            return HIGHEST_DC, why(RULE, "dc.highest")
        code = "dc.small_cr" if basis == "cr" and not figure else f"dc.{basis}"
        return 8 + figure, why(RULE, code, who=attacker.id, figure=figure)
    half = int((damage or 0) // 2)
    code = "dc.lowest" if half < LOWEST_DC else "dc.highest" if half > HIGHEST_DC else "dc.damage"
    return min(HIGHEST_DC, max(LOWEST_DC, half)), why(RULE, code, damage=damage)


def save(
    exchange: Exchange, grounds: Callable[[], list[str]], picked: Callable[[], Push | None] | None = None
) -> bool | None:
    """H2, H4 and H5. None if there is no save to make. One that is against no push (S5) cannot be declined."""
    play, attack, target = exchange.play, exchange.attack, exchange.target
    asked: Json = {}
    may_decline = picked is not None

    def question() -> Question | None:
        asked.update(play.ruling, grounds=grounds())
        if "result" in asked or not asked["grounds"] or not target.conditions.isdisjoint(HELPLESS):
            return None
        asked["dc"], basis = _dc(exchange)
        dodging, sheet = play.fight.is_dodging(target), target.figures["sheet"]
        saves = [{"id": "str", "roll": "normal"}, {"id": "dex", "roll": "advantage" if dodging else "normal"}]
        # Advantage is worth about 4 on a d20.
        nimble = sheet.get("dex_save", target.dex_mod) + 4 * dodging > sheet.get("str_save", 0)
        push = picked() if picked else None
        details = {"attacker": attack.attacker.id, "dc": asked["dc"], "grounds": asked["grounds"]}
        details |= {"damage": attack.damage} | (push.aim if push else {"target_to": None, "consequence": None})
        code = "halt.offer" if may_decline else "halt.footing"
        asked["basis"] = list(basis)
        return Question(
            RULE,
            "halt",
            target,
            attack.id,
            why(RULE, code, who=target.id, dc=asked["dc"], basis=asked["basis"], grounds=asked["grounds"]),
            [*saves, DECLINE] if may_decline else saves,
            saves[nimble],
            details,
            lapses="for the GM",
            is_save=True,
            costs_reaction=asked["grounds"] == ["reaction"],
            has_default=may_decline and not _is_perilous(asked["grounds"]),
        )

    answer = play.ask(question)
    if answer is None:
        return asked["result"] == "success" if "result" in asked else None
    if answer.option is None:
        saved = _is_perilous(asked["grounds"])
        play.note(why(RULE, "halt.silent_saved" if saved else "halt.silent_failed", who=target.id))
        return saved
    if answer.total is None:
        return False
    if asked["grounds"] == ["reaction"]:
        play.spend_reaction(target, why(RULE, "reaction.on_halt", who=target.id))
    saved = bool(answer.total >= asked["dc"])
    figures = {"who": target.id, "ability": answer.option["id"], "total": answer.total}
    play.note(why(RULE, "halt.saved" if saved else "halt.failed", **figures, dc=asked["dc"], basis=asked["basis"]))
    return saved


def _is_perilous(grounds: list[str]) -> bool:
    return "drop" in grounds or "hazard" in grounds


def rule_on_halt(play: Play, request: Json) -> None:
    if not isinstance(play.asking, Question) or play.asking.kind != "halt":
        raise not_allowed(why(RULE, "refused.no_halt"))
    field = "dc" if "dc" in request else "result"
    play.ruling[field] = request[field]
    play.note(why("gm", f"override.halt_{field}", who=play.asking.creature.id, **{field: request[field]}))
