"""Two moments side by side, as SVG. It places what the engine said, and knows no rule."""

import math
import textwrap
from collections.abc import Iterator, Sequence
from html import escape
from pathlib import Path

from tools.pictures.moments import Tableau

STYLE = " ".join(Path(__file__).with_name("style.css").read_text("utf-8").split())
WIDTH, GAP, CELL, LINE = 400, 20, 72, 20
COLUMNS = [("party", "back"), ("party", "front"), ("foes", "front"), ("foes", "back")]
"""Under ranks, from left to right."""


def tag(name: str, look: str, inside: str = "", **fields: object) -> str:
    written = (f'{key}="{round(value, 1) if isinstance(value, float) else value}"' for key, value in fields.items())
    opening = " ".join([name, *([f'class="{look}"'] if look else []), *written])
    return f"<{opening}>{inside}</{name}>\n" if inside else f"<{opening}/>\n"


def label(look: str, at: complex, words: str, size: int = 12) -> str:
    width, height = max(len(words) * size * 0.58 + 12, size + 7.0), size + 7
    pill = tag("rect", "", x=at.real - width / 2, y=at.imag - height / 2, width=width, height=height, rx=height / 2)
    text = tag("text", "", escape(words), x=at.real, y=at.imag + size * 0.35, style=f"font-size:{size}px")
    return tag("g", f"label {look}", pill + text)


def arrow(look: str, start: complex, end: complex, clear: tuple[float, float], aside: float = 0) -> str:
    """Points are complex numbers. It keeps `clear` of its two ends, and lies `aside` of the line between them."""
    way = (end - start) / abs(end - start)
    tail, tip = start + way * complex(clear[0], aside), end + way * complex(-clear[1], aside)
    points = [tail, tip - way * 8, tip, tip - way * (10 + 6j), tip - way * (10 - 6j)]
    a, b, *head = (f"{point.real:.1f},{point.imag:.1f}" for point in points)
    return tag("g", f"arrow {look}", tag("path", "", d=f"M{a} {b}") + tag("polygon", "", points=" ".join(head)))


def offered(moment: Tableau) -> dict[tuple[int, int], bool]:
    """The squares that the question is about, and whether each is the suggestion."""
    question = moment.question or {"options": []}
    options = [one for one in (question, *question["options"]) if one.get("target_to")]
    suggested = [one["target_to"] for one in options if one["id"] == question["suggested"]]
    return {tuple(one["target_to"]): one["target_to"] in suggested for one in options}


def squares_that_matter(pair: Sequence[Tableau]) -> Iterator[Sequence[int]]:
    opened = [moment.attack or moment.question or {} for moment in pair]
    named = {one[who] for one in opened for who in ("token", "attacker", "target") if who in one}
    for moment in pair:
        for id, token in moment.state["tokens"].items():
            if id in named or token["focus"] in named:
                yield from (token["at"], [axis + token["width"] - 1 for axis in token["at"]])
        yield from offered(moment)
        for trail in moment.trails.values():
            yield from trail


class MapPicture:
    """The part of the board that matters in either moment."""

    def __init__(self, pair: Sequence[Tableau]) -> None:
        xs, ys = zip(*squares_that_matter(pair), strict=True)
        self.cell = min(CELL, WIDTH // (max(xs) - min(xs) + 1.5))
        self.height = self.cell * (max(ys) - min(ys) + 1) + (36 if max(ys) - min(ys) > 1 else 104)
        self.middle = complex(min(xs) + max(xs), min(ys) + max(ys)) / 2

    def point(self, square: Sequence[float]) -> complex:
        return (complex(*square) - self.middle) * self.cell + complex(WIDTH, self.height) / 2

    def square(self, look: str, square: Sequence[int], inset: int = 0) -> str:
        side = self.cell - 2 * inset
        corner = self.point(square) - complex(side, side) / 2
        return tag("rect", look, x=corner.real, y=corner.imag, width=side, height=side, rx=inset * 2)

    def places(self, moment: Tableau) -> dict[str, complex]:
        tokens = moment.state["tokens"].items()
        places = {id: self.point(one["at"]) + (one["width"] - 1) * self.cell * (0.5 + 0.5j) for id, one in tokens}
        return {id: at for id, at in places.items() if 20 < at.real < WIDTH - 20 and 20 < at.imag < self.height - 20}

    def ground(self, moment: Tableau) -> Iterator[str]:
        for patch in moment.state["terrain"]:
            xs, ys = zip(*patch["cells"], strict=True)
            corner, far = self.point((min(xs) - 0.5, min(ys) - 0.5)), self.point((max(xs) + 0.5, max(ys) + 0.5))
            assert len(xs) * self.cell**2 == (far - corner).real * (far - corner).imag, "only oblongs are drawn"
            yield tag("path", patch["kind"], d=f"M{corner.real},{corner.imag}H{far.real}V{far.imag}H{corner.real}z")
            yield label("tag", complex((corner.real + WIDTH) / 2, 20), patch["kind"].capitalize())
        corner, step = self.point((0.5, 0.5)), int(self.cell)
        lines = [f"M{x} 0V{self.height}" for x in range(int(corner.real) % step, WIDTH, step)]
        lines += [f"M0 {y}H{WIDTH}" for y in range(int(corner.imag) % step, int(self.height), step)]
        yield tag("path", "grid", d="".join(lines))
        for square, suggested in offered(moment).items():
            at = self.point(square)
            yield self.square("offer", square, 5) + (tag("text", "star", "★", x=at.real, y=at.imag + 8) * suggested)
        for id, trail in moment.trails.items():
            start, end, side = self.point(trail[0]), self.point(trail[-1]), moment.state["tokens"][id]["side"]
            yield tag("circle", f"ghost {side}", cx=start.real, cy=start.imag, r=self.cell * 0.3)
            yield arrow(f"trail {side}", start, end, (self.cell * 0.3, self.cell * 0.3 + 3))
            if len(trail) > 2:
                feet = (len(trail) - 1) * moment.state["grid"].get("distance", 5)
                yield tag("text", "name", f"{feet} ft", x=(start + end).real / 2, y=(start + end).imag / 2 - 10)


class RanksPicture:
    cell, height = 70, 320

    def places(self, moment: Tableau) -> dict[str, complex]:
        places = {}
        for column, place in enumerate(COLUMNS):
            ids = [id for id, one in moment.state["tokens"].items() if (one["side"], one["rank"]) == place]
            for row, id in enumerate(ids):
                places[id] = complex((column + 0.5) * WIDTH / 4, 176 + (row - (len(ids) - 1) / 2) * 92)
        return places

    def ground(self, moment: Tableau) -> Iterator[str]:
        for column, (side, rank) in enumerate(COLUMNS):
            yield tag("rect", f"rank {side} {rank}", x=column * WIDTH / 4, width=WIDTH / 4, height=self.height)
            yield tag("text", "heading", f"{side.capitalize()}: {rank}", x=(column + 0.5) * WIDTH / 4, y=24)
        places = self.places(moment)
        for id, token in moment.state["tokens"].items():
            for ward in token["guarding"]:
                yield arrow(token["side"], places[id], places[ward], (22, 24))


def creatures(moment: Tableau, places: dict[str, complex], cell: float) -> Iterator[str]:
    tokens, attack, question = moment.state["tokens"], moment.attack, moment.question
    radius = {id: cell * (tokens[id]["width"] / 2 - 0.2) for id in places}
    names = {id: textwrap.wrap(tokens[id]["name"], int(cell / 5)) for id in places}
    below_names = 15 + 13 * max(map(len, names.values()))

    def between(look: str, one: str, other: str, aside: float = 0) -> str:
        return arrow(look, places[one], places[other], (radius[one] + 1, radius[other] + 2), aside)

    badges = {}
    if moment.state["preset"] == "engagement":
        for id in places:
            if focus := tokens[id]["focus"]:
                yield between(tokens[id]["side"], id, focus, 8 * (tokens[focus]["focus"] == id))
    elif attack:
        yield between("strike", attack["attacker"], attack["target"])
    if attack:
        badges[attack["attacker"]] = f"{attack['bonus']:+}" if attack["roll"] == "normal" else attack["roll"]
    elif question:
        badges[question["token"]] = f"DC {question['dc']}" if "dc" in question else "?"
        if question["form"] == "attack":
            yield between("strike", question["token"], question["target"])
    for id, at in places.items():
        token, size = tokens[id], radius[id]
        # As on the table, a side has a shape as well as a colour.
        if token["side"] == "party":
            yield tag("circle", "token party", cx=at.real, cy=at.imag, r=size)
        else:
            corners = (at + size * 1.06 * 1j ** (eighth / 2 + 0.25) for eighth in range(8))
            yield tag("polygon", "token foes", points=" ".join(f"{one.real:.1f},{one.imag:.1f}" for one in corners))
        letter = math.sqrt(size) * 4
        yield tag(
            "text", "letter", token["name"][0], x=at.real, y=at.imag + letter / 3, style=f"font-size:{letter:.0f}px"
        )
        for row, line in enumerate(names[id]):
            yield tag("text", "name", escape(line), x=at.real, y=at.imag + size + 14 + 13 * row)
        for row, word in enumerate(
            [*token["stances"], *token["conditions"], *(["guard"] if token["guarding"] else [])]
        ):
            yield label("tag", at + (size + below_names + 20 * row) * 1j, word.capitalize())
    for id, words in badges.items():
        yield label("badge", places[id] - (radius[id] + 9) * 1j, words, 15 if len(words) < 6 else 12)


def picture(pair: Sequence[Tableau], alt: str) -> str:
    board = RanksPicture() if "ranks" in pair[0].state["rules"] else MapPicture(pair)
    captions = [
        [("title", line) for line in textwrap.wrap(one.title, 38)]
        + [("text", line) for line in textwrap.wrap(one.text, 48)]
        for one in pair
    ]
    height = board.height + 26 + LINE * max(map(len, captions))
    parts = [tag("title", "", escape(alt)), tag("style", "", STYLE)]
    for number, (moment, caption) in enumerate(zip(pair, captions, strict=True)):
        scene = "".join([*board.ground(moment), *creatures(moment, board.places(moment), board.cell)])
        card = [
            tag("rect", "card", width=WIDTH, height=height),
            tag(
                "svg",
                "",
                tag("rect", "floor", width=WIDTH, height=board.height) + scene,
                width=WIDTH,
                height=board.height,
            ),
            label("tag", complex(24, board.height + 22), str(number + 1), 13),
            *(
                tag("text", look, escape(line), x=44, y=board.height + 27 + LINE * row)
                for row, (look, line) in enumerate(caption)
            ),
            tag("rect", "edge", width=WIDTH, height=height, rx=10),
        ]
        parts.append(
            tag(
                "g",
                "panel",
                "".join(card),
                transform=f"translate({number * (WIDTH + GAP)})",
                **{"clip-path": "url(#card)"},
            )
        )
    parts.append(tag("clipPath", "", tag("rect", "", width=WIDTH, height=height, rx=10), id="card"))
    size = {"width": 2 * WIDTH + GAP, "height": height, "viewBox": f"0 0 {2 * WIDTH + GAP} {height:g}"}
    return tag("svg", "", "\n" + "".join(parts), xmlns="http://www.w3.org/2000/svg", role="img", **size)
