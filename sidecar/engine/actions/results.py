"""What is stored of an attack's result, and how a later report or an amendment before it changes it."""

from collections.abc import Callable, Iterable

from sidecar.board.creature import Creature
from sidecar.engine.history.facts import Fact, Json, RefusalError, Why, not_allowed, why
from sidecar.engine.play.attack import CONTESTS
from sidecar.engine.play.fight import FightState

ALWAYS = ("outcome", "damage", "down", "shove")
IF_ANY = ("critical", "damage_follows", "tags", "rolls", "natural", "total", "against", "edge")
"""Left out when empty, so that a result from before they existed is stored as it was then."""
MOST_ROLLS = 20
NO_EDGE: Json = {"bonus": 0, "roll": "normal", "shield": 0, "critical": False}


def result_of(stored: Json) -> Json:
    result = dict(zip(ALWAYS, map(stored.get, ALWAYS), strict=True))
    for field in filter(stored.__contains__, IF_ANY):
        if stored[field] or (field == "against" and stored[field] == 0):
            result[field] = stored[field]
    return result


def edge_of(fight: FightState, shown: Json) -> Json:
    """What the rules add to an open attack: `shield` is what they take off the armour class.

    `house` is there if the house rules help it, and is their part of the bonus.
    """
    modifiers, attack = shown["modifiers"], shown["attack"]
    rolls = {roll for _, _, roll, _ in modifiers} - {"normal"}
    edge = {
        "bonus": sum(bonus for _, bonus, _, _ in modifiers),
        "roll": rolls.pop() if len(rolls) == 1 else "normal",
        "shield": attack.get("shield", 0) if any(ignores for *_, ignores in modifiers) else 0,
        "critical": attack.get("critical_on_hit", False),
    }
    edge = {field: value for field, value in edge.items() if field == "bonus" or value != NO_EDGE[field]}
    helps = [one[1] for one in modifiers if (one[1] > 0 or one[2] == "advantage") and fight.is_house_rule(one[0][0])]
    return edge | {"house": sum(helps)} if helps else edge


def _judged(fight: FightState, request: Json, attack: Json) -> Json:
    """A roll against the target's armour class, which its roller need not know."""
    target, natural = fight.board.creatures.get(attack["target"]), request["natural"]
    armour = target.figures["sheet"].get("ac") if target else None
    if attack["kind"] in CONTESTS or (armour is None and 1 < natural < 20):
        raise not_allowed(why(None, "refused.unjudged"))
    edge = NO_EDGE | attack.get("edge", {})
    critical = request.get("critical", edge["critical"]) or (natural == 20 and fight.system == "5e")
    # With `keep`, the damage outlasts a miss, in case the GM says that it hit after all.
    verdict = _verdict(fight, target, natural, request["total"], armour, edge["shield"])
    return request | verdict | {"critical": critical, "keep": True}


def _verdict(
    fight: FightState, target: Creature | None, natural: int, total: float, armour: int | None, less: int
) -> Json:
    """A 20 always hits, and a 1 misses. The armour is worse by `less`, whichever way its classes count."""
    hits = natural == 20
    if target is not None and armour is not None:
        needed = fight.total_to_hit(target, armour)
        armour -= less * (fight.total_to_hit(target, armour + 1) - needed)
        hits |= natural > 1 and total >= needed - less
    return {"outcome": "hit" if hits else "miss", "total": total, "against": armour}


def reported(fight: FightState, request: Json, attack: Json) -> Json:
    """`attack` has its parties, kind and edge, and its result if it has had one."""
    if request["outcome"] == "rolled":
        request = _judged(fight, request, attack)
    edge = attack.get("edge", {})
    if edge.get("critical") and not (request.get("keep") and attack.get("outcome") == "hit"):
        request = {"critical": True} | request
    return _changed(request | {"edge": edge}, attack if "outcome" in attack else {})


def _changed(request: Json, earlier: Json) -> Json:
    """With `keep`, what the request leaves out stays. Damage from each `source` is added up. Only a hit downs."""
    if request["outcome"] != "hit":
        request = request | {"down": None, "critical": False, "damage_follows": False}
    if "source" not in request and not request.get("keep"):
        return result_of(request)
    result = earlier | request if request.get("keep") else dict(request)
    if result["outcome"] != earlier.get("outcome", result["outcome"]):
        result["against"] = request.get("against")
    rolls = earlier.get("rolls") or ({} if earlier.get("damage") is None else {"": earlier["damage"]})
    if "damage" in request:
        rolls = (rolls if "source" in request else {}) | {request.get("source", ""): request["damage"]}
    result["rolls"] = rolls = {source: damage for source, damage in rolls.items() if damage is not None}
    if len(rolls) > MOST_ROLLS:
        raise RefusalError("too_large", why(None, "refused.many_rolls", most=MOST_ROLLS), "/source")
    # A miss keeps its rolls, in case it is a hit after all.
    if result["outcome"] != "hit":
        return result_of(result | {"damage": None})
    if rolls.keys() == {""}:
        result["rolls"] = None
    return result_of(result | {"damage": sum(rolls.values()) if rolls else None})


def is_counted(fight: FightState, id: str) -> bool:
    """Whether its hit points follow by themselves, so that the GM need not be told to see to them."""
    return id in fight.board.creatures and fight.hit_points(fight.board.creatures[id]) > 0


class SecondLook:
    """For results that came after what has been amended, which may have changed what is added to their rolls."""

    def __init__(self, fight: FightState, later: Iterable[Fact]) -> None:
        self._fight, self._ids = fight, {fact.key for fact in later if fact.slot == "answer"}
        self.told: list[Why] = []

    def __call__(self, entry: Fact, show: Callable[[], Json]) -> Fact:
        result = entry.value
        if entry.key not in self._ids or not result or "edge" not in result or result["outcome"] == "cancelled":
            return entry
        if (edge := edge_of(self._fight, shown := show())) == result["edge"]:
            return entry
        was, now = NO_EDGE | result["edge"], NO_EDGE | edge
        about = {party: shown["attack"][party] for party in ("attacker", "target")}
        about |= {"was": _in_words(was), "now": _in_words(now)}
        change = {"outcome": result["outcome"], "edge": edge, "keep": True}
        if is_judged := "against" in result:
            target, less = self._fight.board.creatures[about["target"]], now["shield"] - was["shield"]
            total = result.get("total", 0) + now["bonus"] - was["bonus"]
            change |= _verdict(self._fight, target, result["natural"], total, result["against"], less)
        if now["critical"] or was["critical"]:
            change["critical"] = now["critical"] or (result.get("natural") == 20 and self._fight.system == "5e")
        if change["outcome"] != result["outcome"]:
            counted = ".counted" * is_counted(self._fight, about["target"])
            self.told.append(why("gm", f"amended.{change['outcome']}{counted}", **about))
        # One die cannot be judged as two, nor two as one.
        has_other_dice = (was["roll"], was["critical"]) != (now["roll"], now["critical"])
        if has_other_dice or (not is_judged and about["was"] != about["now"]):
            self.told.append(why("gm", "amended.edge", **about))
        return entry._replace(value=_changed(change, result))


def _in_words(edge: Json) -> list[object]:
    also = ["shield"] * bool(edge["shield"]) + ["critical"] * edge["critical"]
    return list(why("gm", "_".join(["edge", *also]), bonus=edge["bonus"], roll=edge["roll"]))
