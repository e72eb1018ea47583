"""The board in plain characters, from the state that any client gets."""

import math
import string
from collections.abc import Iterator

from sidecar.engine.history.facts import Json

MOST_COLUMNS, MOST_ROWS = 24, 16
GROUND = {"difficult": ":", "hazard": "!", "drop": "v", "solid": "#", "obscured": "%"}
RANKS = ("front", "back", "air")

Cell = tuple[int, int]


def draw(state: Json) -> list[str]:
    if not state["tokens"] and not (state["walls"] and state["grid"]["kind"] != "hex"):
        return ["  There is nobody on the board."]
    return list(_ranks(state) if "ranks" in state["rules"] else _map(state))


def _notes(token: Json, tokens: Json) -> str:
    by = {name: [tokens[id]["name"] for id in ids if id in tokens] for name, ids in token.get("sources", {}).items()}
    notes = [f"{name} by {' and '.join(by[name])}" if by.get(name) else name for name in token["conditions"]]
    notes += [*token["stances"]] + ["hidden"] * token["hidden"]
    notes += [f"engaged with {tokens[token['focus']]['name']}"] if token["focus"] else []
    notes += [f"guarding {tokens[ward]['name']}" for ward in token["guarding"]]
    notes += [f"riding {tokens[token['mount']]['name']}"] if token["mount"] else []
    notes += [f"on level {token['level']}"] if token["level"] else []
    notes += [f"{token['elevation']} ft up"] if token["elevation"] else []
    return ", ".join(notes + ["reaction spent"] * (not token["reaction"]))


def _ranks(state: Json) -> Iterator[str]:
    tokens = state["tokens"]
    for side in dict.fromkeys(token["side"] for token in tokens.values()):
        yield f"  {side or 'no side'}"
        for rank in RANKS:
            here = [token for token in tokens.values() if (token["side"], token["rank"]) == (side, rank)]
            names = [token["name"] + (f" ({notes})" if (notes := _notes(token, tokens)) else "") for token in here]
            if names:
                yield f"    {rank:<6} {', '.join(names)}"
    for group in state["groups"]:
        yield f"  in melee together: {', '.join(tokens[id]['name'] for id in group)}"


def _letters(tokens: Json) -> dict[str, str]:
    letters: dict[str, str] = {}
    for id, token in tokens.items():
        wanted = [letter for letter in token["name"] if letter in string.ascii_letters][:1]
        spare = [*map(str.upper, wanted), *map(str.lower, wanted), *string.digits[2:], *string.ascii_uppercase]
        letters[id] = next((letter for letter in spare if letter not in letters.values() and letter != "v"), "?")
    return letters


def _cells(token: Json) -> list[Cell]:
    x, y = (math.floor(part + 0.5) for part in token["at"])
    offsets = token["cells"] or [(dx, dy) for dx in range(token["width"]) for dy in range(token["length"])]
    return [(x + dx, y + dy) for dx, dy in offsets]


def _span(values: list[int], most: int, edge: float | None) -> range:
    low, high = min(values) - 2, max(values) + 2
    if edge is not None:
        low, high = min(max(low, 0), min(values)), max(min(high, math.ceil(edge) - 1), max(values))
    return range(low, min(high + 1, low + most))


def _map(state: Json) -> Iterator[str]:
    tokens, grid = state["tokens"], state["grid"]
    placed = {id: token for id, token in tokens.items() if token["at"]}
    letters, on_hexes = _letters(placed), grid["kind"] == "hex"
    standing = sorted(placed.values(), key=lambda token: ("dead" not in token["conditions"], bool(token["mount"])))
    filled = {cell: letters[token["id"]] for token in standing for cell in _cells(token)}
    ground = {(x, y): GROUND[patch["kind"]] for patch in state["terrain"] for x, y in patch["cells"]}
    # With nobody on it, as on a map just opened, it is drawn about its walls.
    ends = ([math.floor(part) for part in wall[end]] for wall in state["walls"] for end in ("from", "to"))
    spots = list(filled) or [(max(x, 0), max(y, 0)) for x, y in ends] or [(0, 0)]
    columns = _span([x for x, _ in spots], MOST_COLUMNS, grid.get("width"))
    rows = _span([y for _, y in spots], MOST_ROWS, grid.get("height"))
    upright, level, undrawn = _walls(state["walls"], on_hexes, columns, rows)
    yield "      " + "".join(f"{x:^4}" for x in columns).rstrip()
    for y in range(rows.start, rows.stop + 1):
        if border := "".join(f" {level[x, y] * 3}" if (x, y) in level else "    " for x in columns).rstrip():
            yield f"     {border}"
        if y in rows:
            row = "".join(
                f"{upright.get((x, y), ' ')} {filled.get((x, y)) or ground.get((x, y), '.')} " for x in columns
            )
            yield f"{y:>4} {'  ' * (y - rows.start) * on_hexes}{row}{upright.get((columns.stop, y), '')}".rstrip()
    yield ""
    for id, token in placed.items():
        notes = _notes(token, tokens)
        yield f"    {letters[id]}  {token['name']} at {tuple(token['at'])}" + (f": {notes}" if notes else "")
    shown = {mark for cell, mark in ground.items() if cell[0] in columns and cell[1] in rows}
    yield from (f"    {mark}  {kind}" for kind, mark in GROUND.items() if mark in shown)
    if undrawn:
        yield f"    Walls that do not run along squares are not drawn: {undrawn}"
    if any(x not in columns or y not in rows for x, y in spots):
        yield "    The board goes on beyond this corner."


def _walls(
    walls: list[Json], on_hexes: bool, columns: range, rows: range
) -> tuple[dict[Cell, str], dict[Cell, str], int]:
    """Marks on the left borders of cells, marks on their top borders, and how many walls are neither."""
    upright, level, undrawn = dict[Cell, str](), dict[Cell, str](), 0
    for wall in (wall for wall in walls if wall.get("door") != "open"):
        (x1, y1), (x2, y2) = sorted((wall["from"], wall["to"]))
        if on_hexes or any(part != int(part) for part in (x1, y1, x2, y2)) or (x1 != x2 and y1 != y2):
            undrawn += 1
        elif x1 == x2:
            upright |= {(int(x1), y): _marks(wall)[0] for y in rows if y1 <= y < y2}
        else:
            level |= {(x, int(y1)): _marks(wall)[1] for x in columns if x1 <= x < x2}
    return upright, level, undrawn


def _marks(wall: Json) -> str:
    """For where it is upright, and where it is level."""
    return "++" if "door" in wall else ";," if wall.get("curtain") else "'~" if wall.get("low") else "|-"
