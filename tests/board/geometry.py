"""A second opinion on what a step may not do, sharing no code with the product. Exact, in fractions."""

from fractions import Fraction
from itertools import combinations

HALF = Fraction(1, 2)
HEX_STEPS = [(1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1)]
SQUARE_STEPS = [(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y]
WIDTHS = {"tiny": 1, "small": 1, "medium": 1, "large": 2, "huge": 3, "gargantuan": 4}


def plus(a, b):
    return a[0] + b[0], a[1] + b[1]


def minus(a, b):
    return a[0] - b[0], a[1] - b[1]


def grown(cells):
    return sorted({*cells, *(plus(cell, step) for cell in cells for step in HEX_STEPS)})


HEX_SPACES = dict.fromkeys(["tiny", "small", "medium"], ((0, 0),)) | {
    "large": [(0, 0), (1, 0), (0, 1)],
    "huge": grown([(0, 0)]),
    "gargantuan": grown([(0, 0), (1, 0), (0, 1)]),
}


def exact(point):
    return tuple(Fraction(axis).limit_denominator(1000) for axis in point[:2])


def cells(kind, token):
    at = exact(token["at"])
    if kind == "hex":
        return [plus(at, cell) for cell in token["cells"]]
    return [plus(at, (x, y)) for x in range(token["width"]) for y in range(token["length"])]


def overlap(kind, one, other):
    (low, high), (other_low, other_high) = (
        (floor := token["elevation"] // 5, floor + WIDTHS[token["size"]]) for token in (one, other)
    )
    if high <= other_low or other_high <= low:
        return False
    theirs = cells(kind, other)
    return any(abs(x - u) < 1 and abs(y - v) < 1 for x, y in cells(kind, one) for u, v in theirs)


def _side(a, b, point):
    """Positive to the right of a to b, on a map whose y grows downward."""
    return (b[0] - a[0]) * (point[1] - a[1]) - (b[1] - a[1]) * (point[0] - a[0])


def _stops(wall, start, end):
    a, b = exact(wall["from"]), exact(wall["to"])
    before, after = _side(a, b, start), _side(a, b, end)
    if before == 0 or wall.get("one_way") == ("left" if before > 0 else "right"):
        return False
    return before * after <= 0 and _side(start, end, a) * _side(start, end, b) <= 0


def fault(scene, token, to):
    """What is wrong with the token's step to there, other creatures aside."""
    grid, step = scene["grid"], minus(exact(to), exact(token["at"]))
    if step not in (HEX_STEPS if grid["kind"] == "hex" else SQUARE_STEPS):
        return "leap"
    middle = (0, 0) if grid["kind"] == "hex" else (HALF, HALF)
    solid = [cell for patch in scene["terrain"] if patch["kind"] == "solid" for cell in patch["cells"]]
    own = cells(grid["kind"], token)
    for cell in own:
        x, y = there = plus(cell, step)
        if "width" in grid and not (0 <= x <= grid["width"] - 1 and 0 <= y <= grid["height"] - 1):
            return "edge"
        if there not in own and any(abs(x - u) <= HALF and abs(y - v) <= HALF for u, v in solid):
            return "solid"
        if any(_stops(wall, plus(cell, middle), plus(there, middle)) for wall in scene["walls"]):
            return "wall"
    return None


def runs_through(kind, wall, token):
    """Whether the wall meets the middle of one of its cells, or the line between two."""
    middle = (0, 0) if kind == "hex" else (HALF, HALF)
    centres, (a, b) = [plus(cell, middle) for cell in cells(kind, token)], (exact(wall["from"]), exact(wall["to"]))
    if any(_side(a, b, centre) == 0 and min(a, b) <= centre <= max(a, b) for centre in centres):
        return True
    return any(_stops(wall | {"one_way": None}, one, other) for one, other in combinations(centres, 2))
