"""The costliest legal requests that we know of. A script yields each with its description, and is sent the reply."""

import base64
import math
from collections.abc import Callable, Generator, Iterable
from itertools import product
from pathlib import Path
from random import Random
from typing import Any

import orjson

from sidecar.engine.history.facts import Json
from sidecar.rules.presets import START
from sidecar.server.storage.kept_creatures import MOST_CREATURES
from sidecar.server.storage.pictures import LARGEST_PICTURE
from sidecar.server.workload import LIGHT_CONCEALED, LIGHT_CREATURES, LIGHT_PLAYERS, LIGHT_REACH, LIGHT_SCENERY
from sidecar.wire.requests.validation import MOST_TERRAIN, MOST_WALLS

Script = Generator[tuple[str, Json], Json, None]
TOKENS, PLAYERS, LONGEST_WALK, FRAME = 2000, 200, 500, 4 * 2**20 - 1000
HEX, SQUARE = {"kind": "hex"}, {"kind": "square"}


def _token(number: int, x: int, y: int, **figures: object) -> Json:
    """The even ones are heroes, shared among the players."""
    side: Json = {"side": "foes"} if number % 2 else {"side": "party", "owners": [f"p{number // 2 % PLAYERS}"]}
    return {"id": f"t{number}", "name": f"Token {number}", "at": [x, y], "initiative": number % 23} | side | figures


def _army(gap: int = 1, count: int = TOKENS, **figures: Any) -> list[Json]:
    """In rows of fifty, each hero beside a foe."""
    return [_token(n, n % 50 // 2 * (1 + gap) + n % 2, n // 50 * gap, **figures) for n in range(count)]


def _fences(count: int = MOST_WALLS, left: int = -1) -> list[Json]:
    return [{"from": [left - n % 100, n // 100], "to": [left - n % 100, n // 100 + 1]} for n in range(count)]


def _ground(kind: str, left: int, top: int, count: int = MOST_TERRAIN) -> list[Json]:
    side = math.isqrt(count) + 1
    return [{"kind": kind, "cells": [[left + n % side, top + n // side] for n in range(count)]}]


def _sync(tokens: list[Json], **board: object) -> Json:
    return {"type": "scene.sync", "tokens": tokens} | START | board


def _both(what: str, **fields: object) -> Script:
    """As a tabletop's change, and as the GM's, which is then undone and redone."""
    yield what, {"type": "gm.edit"} | fields
    for type in ("gm.undo", "gm.redo", "gm.undo"):
        yield what, {"type": type}
    yield what, {"type": "scene.update"} | fields


def _looks(what: str, token: str = "t0", target: str = "t1") -> Script:
    for viewer in (Json(), {"as": "p0"}):
        yield what, {"type": "state.get", "since": 0} | viewer
        yield what, {"type": "attack.preview", "attacker": token, "target": target} | viewer
        yield what, {"type": "token.modifiers", "token": token} | viewer
        yield what, {"type": "path.preview", "token": token, "path": [[LONGEST_WALK - 10, 0]]} | viewer
        yield what, {"type": "log.get", "limit": 10_000} | viewer
        yield what, {"type": "log.get", "record": True} | viewer


def _settle(what: str, reply: Json, most: int = 6) -> Script:
    """Takes each suggestion, and hits with each attack."""
    for _ in range(most):
        if attack := reply.get("attack"):
            reply = yield what, {"type": "attack.result", "attack": attack["id"], "outcome": "hit", "damage": 9}
        elif reply.get("prompts"):
            about = {"prompt": (prompt := reply["prompts"][0])["id"]}
            yield what, {"type": "prompt.extend"} | about
            reply = yield what, {"type": "prompt.answer", "option": prompt["suggested"], "total": 5} | about


def _round(what: str, token: str = "t0", target: str = "t1") -> Script:
    """Each request of play, once."""
    yield what, {"type": "turn.next"}
    yield what, {"type": "turn.start", "token": token, "round": 2}
    yield what, {"type": "token.act", "token": token, "action": "dodge"}
    for outcome in ("miss", "hit"):
        reply = yield what, {"type": "attack.declare", "attacker": token, "target": target}
        if attack := reply.get("attack"):
            reply = yield what, {"type": "attack.result", "attack": attack["id"], "outcome": outcome}
        if reply.get("reopen"):
            reply = yield what, {"type": "prompt.reopen"}
        yield from _settle(what, reply, 2)
    yield from _looks(what, token, target)
    reply = yield what, {"type": "token.move", "token": token, "path": [[LONGEST_WALK - 10, 0]]}
    if opened := reply.get("attack") or next(iter(reply.get("prompts", ())), None):
        yield what, {"type": "prompt.expire", "prompt": opened["id"]}
    for type in ("gm.undo", "gm.redo"):
        yield what, {"type": type}
    yield what, {"type": "gm.override", "op": "end"}
    yield what, {"type": "gm.undo"}


def full_board(folder: Path) -> Script:
    what = "2,000 tokens, 20,000 walls and 100,000 cells"
    board = _sync(_army(3), walls=_fences(), terrain=_ground("difficult", 0, 0))
    yield what, board
    yield from _round(what)
    moved = _sync(_army(4), walls=_fences(left=-200), terrain=_ground("solid", -400, 0))
    yield f"{what}, all replaced", moved
    yield from _both(f"{what}, all replaced", **{name: board[name] for name in ("tokens", "walls", "terrain")})
    yield f"{what}, in another order", board | {"walls": board["walls"][::-1]}
    yield from _both(f"{what}, refitted to hexes", grid=HEX, refit=True)
    yield f"{what}, other rules", {"type": "gm.override", "op": "rules", "rules": "old-school"}
    yield f"{what}, one turn for all", {"type": "turn.start", "token": "t0", "round": 3, "with": _ids(range(1, TOKENS))}
    yield what, {"type": "encounter.export", "board": True}
    yield what, {"type": "encounter.export"}
    yield what, {"type": "backup.get", "part": 0}
    scene = {name: value for name, value in board.items() if name != "type"}
    text = (yield what, {"type": "scenario.write", "scene": scene})["text"]
    yield what, {"type": "scenario.read", "text": text}
    yield from _both(f"{what}, every token removed", remove=_ids(range(TOKENS)))


def relaying(folder: Path) -> Script:
    what = "2,000 tokens, 20,000 walls and 100,000 cells"
    yield what, _sync(_army(3), walls=_fences(), terrain=_ground("difficult", 0, 0))
    for count in (10, PLAYERS):
        yield f"{what}, {count} players there", {"type": "relay.watch", "present": [f"p{n}" for n in range(count)]}


def _ids(numbers: Iterable[int]) -> list[str]:
    return [f"t{number}" for number in numbers]


def scenery(folder: Path) -> Script:
    heap = [{"from": [5, 0], "to": [5, 1], "top": n / 2} for n in range(MOST_WALLS)]
    what = "20,000 walls on one segment"
    yield what, _sync(_army(count=2), walls=heap)
    yield from _round(what)
    yield from _both(f"{what}, removed from the last", remove_walls=heap[::-1])
    what = "1,000 splices of 100,000 cells"
    yield what, _sync(_army(count=2), terrain=_ground("solid", -158, -158))
    yield from _both(what, splices=[{"patch": 0, "at": 0, "cut": 1, "cells": [[900, n]]} for n in range(1000)])
    rock = _ground("solid", -158, -158)
    yield what, _sync([], terrain=rock)
    nowhere = [{"id": f"n{n}", "side": "foes", "width": 1 + n % 20, "length": 1 + n // 100} for n in range(TOKENS)]
    yield from _both("`near` for one token in 100,000 solid cells", near=[0, 0], tokens=nowhere[:1])
    yield from _both("`near` for 2,000 tokens of 400 shapes in 100,000 solid cells", near=[0, 0], tokens=nowhere)
    what = "100,000 patches of one cell"
    patches = [{"kind": "solid", "cells": [cell]} for cell in rock[0]["cells"]]
    yield what, _sync([], terrain=patches)
    yield from _both(f"{what}, taken away", remove_terrain=patches)
    yield from _both(f"{what}, painted", add_terrain=patches)
    yield "4 MiB with a mistake at its end", _sync([], terrain=[*patches[1:], {"kind": "slime", "cells": []}])


def heaps(folder: Path) -> Script:
    vast: Json = {"width": 20, "reach": 200, "features": ["sentinel", "polearm-master", "pack-tactics"]}
    for what, board in {
        "2,000 tokens side by side": _sync(_army()),
        "2,000 tokens on two squares": _sync([_token(n, n % 2, 0) for n in range(TOKENS)]),
        "2,000 vast tokens on hexes": _sync(_army(**vast), grid=HEX),
        "6 vast tokens among 20,000 walls": _sync(
            [_token(n, 20 * n - 100, 0, **vast) for n in range(6)], walls=_fences()
        ),
        "2,000 tokens in ranks": _sync(_army(), rules="theatre"),
        "2,000 tokens under B/X": _sync(_army(), rules="old-school"),
        "2,000 tokens under 3.5": _sync(_army(), rules="third-edition"),
        "1,999 riders on one mount": _sync([_token(0, 0, 0), *_army(mount="t0")[1:]]),
    }.items():
        yield what, _sync([])
        yield what, board
        yield from _round(what)


def small_fights(folder: Path) -> Script:
    """The largest that are still played on the event loop."""
    feats: Json = {"reach": LIGHT_REACH, "features": ["sentinel", "polearm-master", "pack-tactics", "protection"]}
    feats["senses"] = {"blindsight": 5}
    for rules, share, concealed in product(("tactical", "third-edition", "theatre"), (1, 0.75, 0.5), (0, 1)):
        count, walls = int(LIGHT_CREATURES * share), int(LIGHT_SCENERY * (1 - share))
        heap = [_token(n, n % 2, n // 2 % 2, owners=[f"p{n % LIGHT_PLAYERS}"], **feats) for n in range(count)]
        for token in heap[::-1][: concealed * LIGHT_CONCEALED]:
            token["conditions"] = ["invisible"]
        screen = [{"from": [1, -n / 99], "to": [1.1, n / 99], "low": True} for n in range(walls)]
        what = f"{count} tokens in a heap with {walls} walls, under `{rules}`"
        yield what, {"type": "encounter.delete"}
        yield what, _sync(heap, walls=screen, rules=rules)
        yield what, {"type": "path.preview", "token": "t0", "path": [[-3, 0], [3, 0]] * 2}
        yield from _round(what)


def the_unseen(folder: Path) -> Script:
    for condition in ("invisible", "hiding"):
        what = f"2,000 tokens, all {condition} but two"
        army = _army(conditions=[condition], senses={"blindsight": 10})
        yield what, _sync([*_army(count=2), *army[2:]], terrain=_ground("obscured", 0, 1))
        yield from _round(what)
    what = "2,000 tokens that see afar, among 20,000 walls"
    army = _army(3, conditions=["invisible"], senses={"truesight": 100_000})
    yield what, _sync(army, walls=_fences(left=100))
    yield from _round(what)


def long_history(folder: Path) -> Script:
    what = "300 changes of grid, for 2,000 tokens"
    yield what, _sync(_army(3))
    yield what, {"type": "token.act", "token": "t0", "action": "dodge"}
    for number in range(300):
        yield what, {"type": "scene.update", "grid": SQUARE | {"distance": 6 + number % 2}}
    yield f"Past {what}", {"type": "gm.undo"}
    yield f"Past {what}", {"type": "gm.redo"}
    what = "499 changes under one question"
    yield what, _sync(_army(3), rules={"preset": "tactical", "timeout": 0}, side_orders={})
    reply = yield what, {"type": "token.move", "token": "t0", "path": [[-LONGEST_WALK, 0]]}
    for number in range(499):
        yield what, {"type": "scene.update", "tokens": [{"id": "t999", "initiative": number + 100}]}
    yield from _settle(what, reply)
    what = "After 600 walks of 500 cells"
    yield what, _sync([_token(0, 0, 0), _token(1, 0, 9)])
    for number in range(600):
        yield what, {"type": "token.move", "token": "t0", "path": [[LONGEST_WALK * (1 - number % 2), 0]]}
    yield from _looks(what)
    yield what, {"type": "encounter.recap"}


def files(folder: Path) -> Script:
    start = "tokens: [{id: a, side: party, at: [0, 0]}]\nsteps:\n"
    for what, count, cells in (("5,000 walks of 500 cells", 5000, LONGEST_WALK), ("5,000 walks of 90 cells", 5000, 90)):
        steps = (f"- {{type: token.move, token: a, path: [[{cells * (1 - n % 2)}, 0]]}}\n" for n in range(count))
        yield what, {"type": "scenario.read", "text": start + "".join(steps)}
    yield "Two million values", {"type": "scenario.read", "text": f"tokens: [{'1,' * (FRAME // 2)}]"}
    yield "Two million values", {"type": "scene.sync", "tokens": [[1] * (FRAME // 2)]}
    outline = [{"x": n % 2, "y": n % 7} for n in range(200_000)]
    cave = {"resolution": {"map_size": {"x": 99, "y": 99}}, "line_of_sight": [outline]}
    yield "A map of 200,000 walls", {"type": "scenario.read", "text": orjson.dumps(cave).decode()}
    what, piece = "A picture of 48 MB", 3 * 2**20 - 3000
    picture, reply = b"\x89PNG\r\n\x1a\n" + Random(0).randbytes(LARGEST_PICTURE - 8), Json()
    yield what, _sync([])
    for at in range(0, len(picture), piece):
        text = base64.b64encode(picture[at : at + piece]).decode()
        reply = yield what, {"type": "picture.put", "size": len(picture), "at": at, "base64": text}
    yield what, {"type": "picture.get", "picture": reply["picture"], "part": 0}
    block = "Orc\nAC 1\nHP 1\nSpeed 5 ft.\nCR 1\n" + "A. Melee Attack Roll: +1 Hit: 1 damage.\n" * 1200
    yield "A stat block of 1,200 attacks", {"type": "creature.read", "text": block}
    sheet = {"hp": 99, "ac": 9, "to_hit": 9, "damage": "1"}
    armies = [{"id": f"t{n}", "side": ("party", "foes")[n % 2], "at": [n, 0], "sheet": sheet} for n in range(100)]
    walls = [{"from": [n % 200, 2 + n // 200], "to": [n % 200 + 1, 2 + n // 200]} for n in range(20_000)]
    what = "100 creatures and 20,000 walls, under eight sets of rules"
    yield what, _sync(armies) | {"walls": walls}
    yield what, {"type": "playtest.start", "rules": ["tactical"] * 8, "fights": 2000}
    for kind in ("playtest.get", "playtest.cancel"):
        yield what, {"type": kind}
    yield "700 characters", {"type": "qr.make", "text": "\U0001f409" * 700}
    parts = [(yield what, {"type": "backup.get", "part": 0})]
    for number in range(1, parts[0]["parts"]):
        parts.append((yield what, {"type": "backup.get", "part": number}))
    pieces, at = [base64.b64decode(part["base64"]) for part in parts], 0
    for part, data in zip(parts, pieces, strict=True):
        yield what, {"type": "backup.put", "size": sum(map(len, pieces)), "at": at, "base64": part["base64"]}
        at += len(data)


def lists(folder: Path) -> Script:
    what, words = "As many creatures as fit, each with every list full", [f"{n:x<200}" for n in range(100)]
    attacks = [{"name": word, "damage": word, "tags": words[:20]} for word in words[:20]]
    figures = {"features": words, "immune": words, "owners": words, "sheet": {"attacks": attacks}}
    for number in range(MOST_CREATURES):
        reply = yield what, {"type": "creature.keep", "creature": figures | {"name": str(number)}}
        if reply["type"] == "error":
            break
    yield what, {"type": "creature.list"}
    yield what, {"type": "creature.forget", "name": "0"}
    what = "200 players' keys"
    yield what, _sync(_army()) | {"encounter": "next"}
    yield what, _sync(_army())
    for number in range(PLAYERS):
        yield what, {"type": "key.issue", "player": f"p{number}"}
    yield what, {"type": "key.list"}
    yield what, {"type": "key.revoke", "player": "p0"}
    yield what, {"type": "key.move", "to": "next"}
    for number in range(1000):
        yield "1,000 fights", _sync([]) | {"encounter": f"stored{number}"}
    yield "1,000 fights", {"type": "encounter.list"}


def this_computer(folder: Path) -> Script:
    """None of these has a size to choose."""
    (foundry := folder / "foundry" / "Data" / "modules").mkdir(parents=True)
    requests: tuple[Json, ...] = (
        *({"type": type} for type in ("rules.list", "example.list", "address.list", "pair.list", "app.get")),
        *({"type": type, "folder": str(foundry.parent.parent)} for type in ("foundry.install", "foundry.find")),
        *({"type": type, "request": "nobody"} for type in ("pair.approve", "pair.decline")),
        {"type": "pair.revoke", "pairing": "nobody"},
        {"type": "pair.ask", "name": "A tabletop"},
        {"type": "proof.ask", "hint": "0" * 16, "challenge": "again"},
        # A restore that went ahead would close every connection, which is what it is for.
        {"type": "backup.restore"},
        {"type": "hello", "protocol": 1, "key": "again"},
        {"type": "app.phones", "on": False},
        {"type": "app.stop"},
    )
    for request in requests:
        yield "As it comes", request


SCRIPTS: dict[str, Callable[[Path], Script]] = {
    script.__name__: script
    for script in (
        full_board,
        relaying,
        scenery,
        heaps,
        small_fights,
        the_unseen,
        long_history,
        files,
        lists,
        this_computer,
    )
}
