"""Refuses a board that the rules cannot be played on, whether a sync, an override or an undo made it."""

from collections.abc import Callable, Iterable

from sidecar.board.creature import extent
from sidecar.board.grid import cells_across
from sidecar.engine.history.facts import Json, RefusalError, Why, why
from sidecar.engine.play.fight import FightState

MOST_PLAYERS = 200


def new_riders(fight: FightState, request: Json) -> list[str]:
    """One whose mount was removed from under it may go on naming it."""
    return [
        token["id"]
        for token in request.get("tokens", ())
        if token.get("mount") not in (None, fight.get("token", token["id"], {}).get("mount"))
    ]


def check_scene(fight: FightState, request: Json, riders: list[str]) -> None:
    """What can be judged only on the board as the request leaves it."""
    ids = [token["id"] for token in request.get("tokens", ())]

    def path(field: str) -> Callable[[str], str]:
        return lambda id: f"/tokens/{ids.index(id)}/{field}" if id in ids else "/grid"

    check_positions(fight, ids, path("at"))
    if "rules" in request:
        check_positions(fight, sorted(fight.board.creatures), lambda id: "/rules")
    on_hexes = fight.board.grid.spec["kind"] == "hex"
    for id in sorted(fight.board.creatures) if "grid" in request else ids:
        if fault := misfit(id, fight.get("token", id), on_hexes):
            raise RefusalError("invalid", fault[0], path(fault[1])(id))
    check_mounts(fight, riders, path("mount"))
    if any(token.get("owners") for token in request.get("tokens", ())):
        check_players(fight, "/tokens")


def misfit(id: str, figures: Json, on_hexes: bool) -> tuple[Why, str] | None:
    """Why its space does not suit the grid, and the field at fault."""
    if figures.get("cells") and not on_hexes:
        return why(None, "refused.cells_off_hexes", id=id), "cells"
    if on_hexes and not figures.get("cells") and len(set(map(cells_across, extent(figures)))) > 1:
        return why(None, "refused.long_on_hexes", id=id), "length"
    return None


def check_whole_board(fight: FightState) -> None:
    """After an undo, whose halves were each legal and may not be so together."""
    creatures = fight.board.creatures
    riders = [id for id, one in creatures.items() if one.figures["mount"] in creatures]
    check_scene(fight, {"rules": None, "grid": None}, sorted(riders))
    check_players(fight, "")


def check_positions(fight: FightState, ids: Iterable[str], path: Callable[[str], str]) -> None:
    if fight.rules.arena.has_map:
        for id in ids:
            if fight.board.creatures[id].at is None:
                raise RefusalError("invalid", why(None, "refused.no_position", id=id), path(id))


def check_players(fight: FightState, path: str) -> None:
    """A relay gets a view for each of them with every change."""
    if len({player for creature in fight.board.creatures.values() for player in creature.owners}) > MOST_PLAYERS:
        raise RefusalError("too_large", why(None, "refused.many_players", most=MOST_PLAYERS), path)


def check_mounts(fight: FightState, ids: Iterable[str], path: Callable[[str], str]) -> None:
    creatures = fight.board.creatures
    for id in ids:
        if (mount := creatures[id].figures["mount"]) is None:
            continue
        if mount not in creatures:
            raise RefusalError("invalid", why(None, "refused.no_mount", id=id, mount=mount), path(id))
        if creatures[mount].figures["mount"] is not None or fight.board.is_ridden(id):
            raise RefusalError("invalid", why(None, "refused.riding_mount", id=id), path(id))
