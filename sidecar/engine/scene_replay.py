"""What `scene.*` has changed since a step, to be played again once that step is undone."""

from collections.abc import Set

from sidecar.engine.facts import Json
from sidecar.engine.scene_diff import scenery_diff
from sidecar.engine.scenery import SCENERY, Scenery, list_of

MOST_APART = 8
"""Past this many they are joined, or each undo would replay all that the undos before it had kept."""


def to_replay(diffs: list[Json], then: Scenery, now: Scenery, mounts: dict[str, str]) -> list[Json]:
    """`then` and `now` are the scenery at the step and at the undo. `mounts` has each rider's."""
    touched, last, kept = set[str](), 0, list[Json]()
    for diff in diffs:
        settings = diff.get("settings", {})
        names = settings.keys() & SCENERY
        names |= set(map(list_of, diff.get("splices", ())))
        rest = {part: diff[part] for part in diff if part != "splices"}
        rest["settings"] = {name: settings[name] for name in settings if name not in SCENERY}
        if len(diffs) <= MOST_APART:
            kept.append(rest)
        else:
            if not kept or _depends_on(kept[-1], rest, mounts):
                kept.append({"type": "scene", "settings": {}, "tokens": {}, "remove": [], "side_orders": {}})
            _join(kept[-1], rest)
        if names:
            touched, last = touched | names, len(kept) - 1
    if touched:
        whole, splices = scenery_diff(then, {name: now.get(name) or [] for name in SCENERY if name in touched})
        kept[last] |= {"settings": kept[last]["settings"] | whole, "splices": splices}
    kept = [{part: value for part, value in diff.items() if value} for diff in kept]
    return [diff for diff in kept if len(diff) > 1]


def without_tokens(diff: Json, ids: Set[str]) -> Json:
    """Less what it says of those whose adding is being undone."""
    return diff | {"tokens": {id: change for id, change in diff.get("tokens", {}).items() if id not in ids}}


def _depends_on(earlier: Json, diff: Json, mounts: dict[str, str]) -> bool:
    """Whether it acts on the board as the earlier one leaves it: a new grid snaps, and a mount carries."""

    def is_placed(id: str, by: Json) -> bool:
        return not by.get("tokens", {}).get(id, {}).keys().isdisjoint(("at", "elevation"))

    return not diff["settings"].keys().isdisjoint(("grid", "rules")) or any(
        is_placed(mount, diff) and is_placed(rider, earlier) and not is_placed(rider, diff)
        for rider, mount in mounts.items()
    )


def _join(joined: Json, diff: Json) -> None:
    for part in ("settings", "side_orders"):
        joined[part] |= diff.get(part, {})
    if removed := diff.get("remove"):
        joined["remove"] = sorted({*joined["remove"], *removed})
        for id in removed:
            joined["tokens"].pop(id, None)
    for id, change in diff.get("tokens", {}).items():
        before = joined["tokens"].get(id, {})
        joined["tokens"][id] = both = before | change
        if "conditions" in before and "conditions" in change:
            both["conditions"] = before["conditions"] | change["conditions"]
            if before["conditions"].get("invisible") is False:
                both["was_visible"] = True
