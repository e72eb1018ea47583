"""What is stored of an attack's result, and how a later report changes it."""

from sidecar.engine.facts import Json, RefusalError, not_allowed, why
from sidecar.engine.fight import Fight

ALWAYS = ("outcome", "damage", "down", "shove")
IF_ANY = ("critical", "damage_follows", "tags", "rolls", "natural", "total", "against")
"""Left out when empty, so that a result from before they existed is stored as it was then."""
MOST_ROLLS = 20


def result_of(stored: Json) -> Json:
    return {field: stored.get(field) for field in ALWAYS} | {
        field: stored[field] for field in IF_ANY if stored.get(field)
    }


def judged(fight: Fight, request: Json) -> Json:
    """A roll against the target's armour class, which its roller need not know. A 20 always hits, and a 1 misses."""
    opened, natural = fight.get("open"), request["natural"]
    if opened is None or opened["id"] != request["attack"] or opened["kind"] != "attack":
        raise RefusalError("stale", why(None, "refused.stale_attack"))
    attack = opened["attack"]
    armour = fight.board.creatures[attack["target"]].figures["sheet"].get("ac")
    if attack["kind"] == "shove" or (armour is None and 1 < natural < 20):
        raise not_allowed(why(None, "refused.unjudged"))
    if armour is not None and any(ignores_shield for *_, ignores_shield in opened["modifiers"]):
        armour -= attack.get("shield", 0)
    hits = natural == 20 or (natural > 1 and request["total"] >= armour)
    critical = request.get("critical") or (natural == 20 and fight.system == "5e")
    # With `keep`, the damage outlasts a miss, in case the GM says that it hit after all.
    return request | {"outcome": "hit" if hits else "miss", "critical": critical, "against": armour, "keep": True}


def reported(request: Json, before: Json | None) -> Json:
    """With `keep`, what the request leaves out stays. Damage from each `source` is added up. Only a hit downs."""
    if request["outcome"] != "hit":
        request = request | {"down": None, "critical": False, "damage_follows": False}
    if "source" not in request and not request.get("keep"):
        return result_of(request)
    earlier = before or {}
    result = earlier | request if request.get("keep") else dict(request)
    if result["outcome"] != earlier.get("outcome", result["outcome"]):
        result["against"] = None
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
