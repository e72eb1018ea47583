"""A whole board or list, as the `scene.update` that changes the same. It is what is stored and exported."""

from sidecar.engine.history.facts import Fact, Json
from sidecar.engine.scene.diff import WHEN_LEFT_OUT


def is_bulky(request: Json) -> bool:
    has_lists = request["type"] in ("scene.update", "gm.edit") and ("walls" in request or "terrain" in request)
    return request["type"] == "scene.sync" or (has_lists and "near" not in request and "refit" not in request)


def shortened(request: Json, facts: list[Fact]) -> Json:
    """`facts` are those that the request added, the last aside among them being what it changed."""
    if "turn" in request and any(fact.slot == "undo" for fact in facts):
        # It has done more than change the board.
        return request
    asides = (
        fact.value for fact in reversed(facts) if fact.slot == "aside" and fact.value["type"] in ("scene", "edit")
    )
    diff, kind = next(asides, Json()), "gm.edit" if request["type"] == "gm.edit" else "scene.update"
    short = {"type": kind, "id": request["id"], "encounter": request["encounter"]}
    for name, value in diff.get("settings", {}).items():
        short[name] = value or WHEN_LEFT_OUT[name] if name in WHEN_LEFT_OUT else request[name]
    short |= {part: diff[part] for part in ("splices", "remove") if part in diff}
    if "numbered" in request:
        short["numbered"] = request["numbered"]
    if "side_orders" in diff:
        short["side_orders"] = request["side_orders"]
    if "tokens" in diff:
        short["tokens"] = [token for token in request["tokens"] if token["id"] in diff["tokens"]]
        short["whole"] = request["type"] == "scene.sync" or request.get("whole", False)
    return short
