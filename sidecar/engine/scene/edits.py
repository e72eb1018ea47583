"""The GM's own edits of the board. Unlike what a tabletop reports, each is in the log and can be undone."""

from collections.abc import Iterator

from sidecar.engine.history.facts import Why, key_for, why
from sidecar.engine.history.scenery import list_of, spliced
from sidecar.engine.history.shapes import BoardChange, TokenChange
from sidecar.engine.play.fight import FightState
from sidecar.engine.play.play import Run
from sidecar.engine.play.turn_order import hold_place
from sidecar.engine.scene.apply import change_scene


def edit(play: Run, request: BoardChange) -> None:
    turn = play.fight.get("turn")
    if turn and turn["token"] in request.get("remove", ()):
        hold_place(play)
    for line in request["lines"]:
        play.note(Why(*line))
    change_scene(play, request)


def lines_for(fight: FightState, diff: BoardChange) -> list[list[object]]:
    """What it changes, before it is made. There is always a line, which undo names it by."""
    return [list(line) for line in _lines(fight, diff)] or [list(why("gm", "edit.board", part="map"))]


def _lines(fight: FightState, diff: BoardChange) -> Iterator[Why]:
    settings, tokens, creatures = diff.get("settings", {}), diff.get("tokens", {}), fight.board.creatures
    lists = set(map(list_of, diff.get("splices", ())))
    # A new grid moves everything, which needs no saying.
    names = [*settings, *sorted(lists), *(diff.keys() & {"side_orders"})]
    if "grid" in settings:
        is_the_same = len(settings.get("walls") or ()) in (0, len(fight.get("setting", "walls", ())))
        names = ["grid" if is_the_same else "map"]
    elif names == ["walls"] and (door := _door_used(fight, diff)):
        names = []
        yield why("gm", "edit.door", door=door)
    yield from (why("gm", "edit.board", part=name) for name in names if name != "rules")
    if "rules" in settings:
        yield why("gm", "edit.rules")
    yield from (why("gm", "edit.removes", who=id) for id in diff.get("remove", ()))
    changed = {id: _changed_figures(fight, id, change) for id, change in tokens.items() if id in creatures}
    rolled = [creatures[id] for id, figures in changed.items() if "initiative" in figures]
    if is_rolled := len(rolled) > 1:
        # Players read it only if they know of two who rolled, so the two that are plainest to see vouch for it.
        first, second, *_ = sorted(
            rolled, key=lambda one: (one.hidden != ("hidden" in changed[one.id]), one.is_concealed)
        )
        yield why("gm", "edit.initiative", who=first.id, other=second.id)
    for id, change in tokens.items():
        if id not in creatures:
            yield why("gm", "edit.adds", who=id)
            continue
        for condition, on in change.get("conditions", {}).items():
            yield why("gm", "edit.gives" if on else "edit.ends", who=id, condition=condition.replace("_", " "))
        known = fight.get("sources", id, {})
        for condition, ids in (change.get("sources") or {}).items():
            if ids != known.get(condition):
                yield why("gm", "edit.source", who=id, condition=condition.replace("_", " "), sources=ids)
        if "grid" in settings:
            continue
        if "at" in change or "elevation" in change:
            yield why("gm", "edit.places", who=id)
        if "hidden" in changed[id]:
            yield why("gm", "edit.shows" if creatures[id].hidden else "edit.hides", who=id)
        if figures := [name for name in changed[id] if name != "hidden" and not (is_rolled and name == "initiative")]:
            yield why("gm", "edit.figures", who=id, figures=figures)


def _door_used(fight: FightState, diff: BoardChange) -> str | None:
    """How it is left, if opening or shutting one door is all that happens to the walls."""
    before = fight.get("setting", "walls", [])
    after = (
        diff["settings"]["walls"] or []
        if "settings" in diff
        else spliced({"walls": before}, diff["splices"])[0]["walls"]
    )
    (walls, doors), (walls_now, doors_now) = (
        ([one for one in side if "door" not in one], [one for one in side if "door" in one]) for side in (before, after)
    )
    old = set(map(key_for, doors))
    used = [door for door in doors_now if key_for(door) not in old]
    is_one = len(used) == 1 and len(doors) == len(doors_now) and walls == walls_now
    was = used[0] | {"door": "shut" if used[0]["door"] == "open" else "open"} if is_one else None
    return str(used[0]["door"]) if was in doors else None


def _changed_figures(fight: FightState, id: str, change: TokenChange) -> list[str]:
    before = fight.get("token", id)
    after = change.get("figures", before)
    names = [name for name in before | after if before.get(name) != after.get(name) and name != "sheet"]
    sheets = before.get("sheet", {}), after.get("sheet", {})
    names += [name for name in sheets[0] | sheets[1] if sheets[0].get(name) != sheets[1].get(name)]
    also = {"orders": "orders", "seated": "mount"}
    if "conditions" not in change and fight.get("sources", id, {}).keys() - (change.get("sources") or {}).keys():
        also["sources"] = "sources"
    return list(dict.fromkeys(names + [name for part, name in also.items() if part in change]))
