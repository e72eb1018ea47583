"""Applies what the tabletop reports. `scene_diff` has cut it down to what really changed."""

from sidecar.board.creature import extent
from sidecar.board.paths import place_of
from sidecar.engine.facts import Json, why
from sidecar.engine.fight import SHARED_SLOTS
from sidecar.engine.pack import Pack
from sidecar.engine.play import Play


def change_scene(play: Play, request: Json) -> None:
    fight, settings, tokens = play.fight, request.get("settings", {}), request.get("tokens", {})
    for name, value in settings.items():
        if name == "rules":
            change_rules(play, value)
        else:
            play.set("setting", name, value)
    for side, orders in request.get("side_orders", {}).items():
        play.set("side_orders", side, orders)
    changed = [*request.get("remove", ()), *tokens]
    riders = [rider.id for id in changed if (one := play.board.creatures.get(id)) for rider in play.board.riders(one)]
    token_slots = sorted(fight.slots.keys() - SHARED_SLOTS - {"token"})
    for id in request.get("remove", ()):
        for slot in token_slots:
            play.set(slot, id, None)
        play.set("token", id, None)
    starts = {id: fight.get("at", id) for id in tokens}
    for id, change in tokens.items():
        _change_token(play, id, change)
    if "grid" in settings:
        _snap_to_grid(play, [id for id in sorted(play.board.creatures) if "at" not in tokens.get(id, ())])
    if riders:
        _carry_riders(play, starts, tokens)
    play.tokens_changed(None if settings else changed + riders)


def _change_token(play: Play, id: str, change: Json) -> None:
    if "figures" in change:
        play.set("token", id, change["figures"])
    creature = play.board.creatures[id]
    if "at" in change or "elevation" in change:
        at = change.get("at", creature.at)
        play.set("at", id, [*(at or ()), change.get("elevation", creature.elevation)])
    if conditions := change.get("conditions"):
        gone = {condition for condition, on in conditions.items() if not on}
        play.set("conditions", id, sorted(creature.conditions.union(conditions) - gone) or None)
        if "invisible" in gone:
            play.set("revealed", id, None)
    if "orders" in change:
        play.set("orders", id, change["orders"])


def _snap_to_grid(play: Play, ids: list[str]) -> None:
    for id in ids:
        if (creature := play.board.creatures[id]).at:
            to = list(play.board.grid.snap(creature.at, *extent(creature.figures)))
            play.set("at", id, [*to, creature.elevation], why(None, "snapped", who=id, to=to))


def _carry_riders(play: Play, starts: Json, tokens: Json) -> None:
    for id, start in starts.items():
        mount = play.board.creatures[id]
        for rider in play.board.riders(mount):
            if start and len(start) == 3 and not tokens.get(rider.id, {}).keys() & {"at", "elevation"}:
                play.carry(rider, start, place_of(mount), why(None, "carried", who=rider.id, mount=id))


def change_rules(play: Play, rules: Json) -> None:
    before = play.fight.rules
    if rules == before.spec:
        return
    packs = [name for name in play.fight.catalog if name in rules]
    play.set("setting", "rules", rules, why("gm", "rules.set", system=rules["system"], packs=packs))
    for pack in before.packs:
        if pack.name not in rules:
            dropped = [slot for slot in pack.slots if play.fight.slots[slot]]
            play.notice(why("gm", "rules.dropped" if dropped else "rules.off", rule=pack.name, slots=dropped))
            drop_state(play, pack)


def drop_state(play: Play, pack: Pack) -> None:
    for slot in pack.slots:
        play.clear(slot, lambda id: why("gm", "dropped", who=id))
