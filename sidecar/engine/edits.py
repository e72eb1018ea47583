"""The GM's own edits of the board. Unlike what a tabletop reports, each is in the log and can be undone."""

from collections.abc import Iterator

from sidecar.engine.facts import Json, Why, why
from sidecar.engine.fight import Fight
from sidecar.engine.play import Play
from sidecar.engine.scene import change_scene
from sidecar.engine.scenery import list_of
from sidecar.engine.turn_order import hold_place


def edit(play: Play, request: Json) -> None:
    turn = play.fight.get("turn")
    if turn and turn["token"] in request.get("remove", ()):
        hold_place(play)
    for line in request["lines"]:
        play.note(Why(*line))
    change_scene(play, request)


def lines_for(fight: Fight, diff: Json) -> list[list[object]]:
    """What it changes, before it is made."""
    return [list(line) for line in _lines(fight, diff)]


def _lines(fight: Fight, diff: Json) -> Iterator[Why]:
    settings, tokens, creatures = diff.get("settings", {}), diff.get("tokens", {}), fight.board.creatures
    lists = set(map(list_of, diff.get("splices", ())))
    # A new grid moves everything, which needs no saying.
    names = ["grid"] if "grid" in settings else [*settings, *sorted(lists), *(diff.keys() & {"side_orders"})]
    yield from (why("gm", "edit.board", part=name) for name in names if name != "rules")
    if "rules" in settings:
        yield why("gm", "edit.rules")
    yield from (why("gm", "edit.removes", who=id) for id in diff.get("remove", ()))
    changed = {id: _changed_figures(fight, id, change) for id, change in tokens.items() if id in creatures}
    if is_rolled := sum("initiative" in figures for figures in changed.values()) > 1:
        yield why("gm", "edit.initiative")
    for id, change in tokens.items():
        if id not in creatures:
            yield why("gm", "edit.adds", who=id)
            continue
        for condition, on in change.get("conditions", {}).items():
            yield why("gm", "edit.gives" if on else "edit.ends", who=id, condition=condition.replace("_", " "))
        if "grid" in settings:
            continue
        if "at" in change or "elevation" in change:
            yield why("gm", "edit.places", who=id)
        if figures := [name for name in changed[id] if not (is_rolled and name == "initiative")]:
            yield why("gm", "edit.figures", who=id, figures=figures)


def _changed_figures(fight: Fight, id: str, change: Json) -> list[str]:
    before = fight.get("token", id)
    after = change.get("figures", before)
    names = [name for name in before | after if before.get(name) != after.get(name) and name != "sheet"]
    sheets = before.get("sheet", {}), after.get("sheet", {})
    names += [name for name in sheets[0] | sheets[1] if sheets[0].get(name) != sheets[1].get(name)]
    return names + ["orders"] * ("orders" in change)
