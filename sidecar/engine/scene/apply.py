"""Applies what the tabletop reports. `scene_diff` has cut it down to what really changed."""

from __future__ import annotations

from typing import TYPE_CHECKING

from sidecar.board.creature import extent
from sidecar.board.paths import place_of
from sidecar.engine.history.facts import Fact, Json, why
from sidecar.engine.history.ledger import SHARED_SLOTS
from sidecar.engine.history.party import is_for_monsters
from sidecar.engine.history.shapes import BoardChange, TokenChange
from sidecar.engine.play.catalog import Rulebook
from sidecar.engine.play.conditions import forget_sources, set_conditions
from sidecar.engine.play.contents import Contents
from sidecar.engine.play.traps import forget_traps
from sidecar.engine.scene.narrowed import narrowed_settings

if TYPE_CHECKING:
    from sidecar.engine.play.play import Run


def change_scene(play: Run, request: BoardChange) -> None:
    fight, settings, tokens = play.fight, request.get("settings", {}), request.get("tokens", {})
    for name, value in settings.items():
        if name == "rules":
            change_rules(play, value)
        else:
            play.record("setting", name, value)
    if "splices" in request:
        play.timeline.add(Fact("splices", "", request["splices"]))
    forget_traps(play.timeline)
    for side, orders in request.get("side_orders", {}).items():
        play.record("side_orders", side, orders)
    creatures = play.board.creatures
    before = [creatures[id] for id in (*request.get("remove", ()), *tokens) if id in creatures]
    riders = [rider for one in before for rider in play.board.riders(one)]
    token_slots = sorted(fight.slots.keys() - SHARED_SLOTS - {"token"})
    for id in request.get("remove", ()):
        for slot in token_slots:
            play.record(slot, id, None)
        play.record("token", id, None)
    starts = {id: fight.get("at", id) for id in tokens}
    for id, change in tokens.items():
        _change_token(play, id, change)
    if "grid" in settings:
        _snap_to_grid(play, [id for id in sorted(play.board.creatures) if "at" not in tokens.get(id, ())])
    if riders:
        _carry_riders(play, starts, tokens)
    gone = [one for one in before if not one.present]
    forget_sources(play, gone)
    play.announce(
        "board_change",
        None if settings or "splices" in request else [*gone, *(creatures[id] for id in tokens), *riders],
    )


def _change_token(play: Run, id: str, change: TokenChange) -> None:
    if "figures" in change:
        side = play.fight.get("token", id, {}).get("side")
        if side and side != change["figures"].get("side") and not is_for_monsters(side):
            play.record("first_side", id, play.fight.get("first_side", id, side))
        play.record("token", id, change["figures"])
    if "seated" in change:
        play.record("thrown", id, None)
    creature = play.board.creatures[id]
    if "at" in change or "elevation" in change:
        at = change.get("at", creature.at)
        play.record(
            "at", id, [*(at or ()), change["elevation"] if "elevation" in change else play.fight.reported_elevation(id)]
        )
    if renewed := change.get("renewed"):
        # Lifted and given again since the step that is being undone, so what was kept about them has gone.
        held = creature.conditions
        set_conditions(play, creature, held.difference(renewed))
        set_conditions(play, creature, held)
    if conditions := change.get("conditions"):
        gone = {condition for condition, on in conditions.items() if not on}
        set_conditions(play, creature, creature.conditions.union(conditions) - gone)
    if "sources" in change:
        play.record("sources", id, change["sources"])
    if "orders" in change:
        play.record("orders", id, change["orders"])


def _snap_to_grid(play: Run, ids: list[str]) -> None:
    for id in ids:
        if (creature := play.board.creatures[id]).at:
            to = list(play.board.grid.snap(creature.at, *extent(creature.figures)))
            play.record("at", id, [*to, play.fight.reported_elevation(id)], why(None, "snapped", who=id, to=to))


def _carry_riders(play: Run, starts: Json, tokens: dict[str, TokenChange]) -> None:
    for id, start in starts.items():
        mount = play.board.creatures[id]
        for rider in play.board.riders(mount):
            if start and len(start) == 3 and not tokens.get(rider.id, {}).keys() & {"at", "elevation"}:
                play.carry(rider, start, place_of(mount), why(None, "carried", who=rider.id, mount=id))


def change_rules(play: Run, rules: Json, quietly: bool = False) -> None:
    fight = play.fight
    before, after = fight.rules, Rulebook(rules, fight.catalog)
    is_the_same = (after.spec, after.missing) == (before.spec, before.missing)
    if fight.get("setting", "rules") and is_the_same and not narrowed_settings(fight):
        return
    told = why("gm", "rules.set", system=after.system, packs=[pack.name for pack in after.chosen])
    play.record("setting", "rules", rules, told)
    for pack in before.packs:
        if pack.name not in after.on:
            dropped = [slot for slot in _droppable(pack) if fight.slots[slot]]
            if not quietly and (dropped or pack in before.chosen):
                # Players must not learn from this that somebody unknown to them had anything to lose.
                code = "rules.off" if not dropped else "rules.dropped" if pack in before.chosen else "rules.lapsed"
                play.notice(why("gm", code, rule=pack.name, slots=dropped))
            drop_state(play, pack)


def _droppable(pack: Contents) -> list[str]:
    return [slot for slot, state in pack.states.items() if state.until != "changed, come what may"]


def drop_state(play: Run, pack: Contents) -> None:
    for slot in _droppable(pack):
        play.clear(slot, lambda id: why("gm", "dropped", who=id))
