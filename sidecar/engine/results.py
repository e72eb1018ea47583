"""What is stored of an attack's result, and how a later report changes it."""

from sidecar.engine.facts import Json, RefusalError, why

ALWAYS = ("outcome", "damage", "down", "shove")
IF_ANY = ("critical", "damage_follows", "tags", "rolls")
"""Left out when empty, so that a result from before they existed is stored as it was then."""
MOST_ROLLS = 20


def result_of(stored: Json) -> Json:
    return {field: stored.get(field) for field in ALWAYS} | {
        field: stored[field] for field in IF_ANY if stored.get(field)
    }


def reported(request: Json, before: Json | None) -> Json:
    """With `keep`, what the request leaves out stays. Damage from each `source` is added up. Only a hit downs."""
    if request["outcome"] != "hit":
        request = request | {"down": None, "critical": False, "damage_follows": False}
    if "source" not in request and not request.get("keep"):
        return result_of(request)
    earlier = before or {}
    result = earlier | request if request.get("keep") else dict(request)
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
