"""What is stored, exported and sent follows the change, and not the size of the map."""

import base64
import shutil
from pathlib import Path

import orjson
import pytest

from sidecar.engine.history.scenery import spliced
from sidecar.scenario.outline import LARGEST_FILE, outline
from sidecar.scenario.playing import play
from sidecar.scenario.reading import read_scenario
from sidecar.wire.errors import RequestError
from sidecar.wire.game import Game
from tests.tabletop import foe, ground, hero, wall

pytestmark = pytest.mark.asyncio
FENCES = [wall((20 + n % 50, n // 50), (20 + n % 50, n // 50 + 1)) for n in range(400)]
DOOR = wall((3, 0), (3, 5))
BOG = ground("difficult", *((x, 30) for x in range(300)))
TOKENS = [hero("ada", (2, 2), owners=["ann"], speed=25), *(foe(f"orc{n}", (n, 9)) for n in range(20))]


def with_door(shut):
    return FENCES[:100] + [DOOR] * shut + FENCES[100:]


async def size(gm):
    return (await gm.send("encounter.list", encounter=None))["encounters"][0]["bytes"]


async def replayed(gm):
    game, text = Game(gm.encounter), (await gm.send("encounter.export"))["text"]
    list(play(read_scenario(text), game))
    assert game.send({"type": "state.get", "id": "s"}) == await gm.send("state.get", id="s")
    return text


async def test_whole_boards_are_stored_and_exported_by_what_they_change(house):
    gm, board = house.seat("hall"), {"tokens": TOKENS, "walls": FENCES, "terrain": [BOG]}
    await gm.send("scene.sync", **board)
    first, before = len(await replayed(gm)), await size(gm)
    await gm.send("scene.sync", **board)
    assert await size(gm) - before < 300
    for number in range(1, 11):
        ada = hero("ada", (2, 2), **{"conditions": ["prone"]} if number % 3 else {"speed": 20})
        changes = {"walls": with_door(number % 2), "tokens": [ada, *TOKENS[number:][1:]]}
        request = board | changes | {"terrain": [BOG | {"cells": BOG["cells"][number:]}], "id": f"sync{number}"}
        reply = await gm.send("scene.sync", **request)
        await gm.send("scene.update", walls=with_door(1 - number % 2), title=f"Hall {number}")
    assert await size(gm) - before < 20 * 1200 and len(await replayed(gm)) - first < 20 * 300
    house.restart()
    assert await gm.send("scene.sync", **request) == reply
    await gm.send("scene.sync", tokens=[], rules="old-school", side_orders={"party": {"halt": "never"}})
    await replayed(gm)


async def test_edits_with_whole_lists_are_as_cheap_and_replay_after_an_undo(house):
    gm = house.seat("hall")
    await gm.send("scene.sync", tokens=TOKENS, walls=FENCES)
    before = await size(gm)
    for walls in (FENCES[:-1], with_door(True)):
        await gm.send("gm.undo")
        await gm.send("gm.edit", walls=walls)
    assert await size(gm) - before < 3000
    await replayed(gm)


async def test_a_large_map_opens_and_is_exported_like_any_other(house, monkeypatch):
    monkeypatch.setattr("sidecar.server.storage.snapshots.ROWS_BETWEEN", 2)
    monkeypatch.setattr("sidecar.scenario.writing.TOO_MANY_TO_READ", 1)
    gm, marsh = house.seat("hall"), ground("difficult", *((x * 7 % 997, x) for x in range(6000)), levels=["a: b", "#"])
    await gm.send("scene.sync", tokens=TOKENS, terrain=[marsh], walls=FENCES)
    for number in range(2):
        house.restart()
        await gm.send("scene.update", title=str(number))
    assert '"levels":["a: b","#"]' in await replayed(gm)


async def test_the_whole_lists_that_the_first_release_stored_are_shortened_in_an_export(house):
    house.close()
    shutil.copy(Path(__file__).parents[1] / "compatibility" / "format-1-doors" / "journal.sqlite", house.folder)
    house.service = None
    house.restart()
    gm = house.seat("doors")
    assert (await replayed(gm)).count("from:") < 1.2 * len((await gm.send("state.get"))["state"]["walls"])


async def test_an_export_has_no_limit_on_its_size_and_any_other_file_has():
    padding = "#" * LARGEST_FILE
    assert outline(f"\ufeffexact: true\r\n{padding}").members
    with pytest.raises(RequestError, match="at most 16 MiB"):
        outline(f"title: Crypt\n{padding}")


class Watcher:
    def __init__(self, seat):
        self.seat, self.revision, self.state = seat, 0, None

    async def look(self):
        """Returns the bytes that it read."""
        reply = await self.seat.send("state.get", since=self.revision)
        if changes := reply.get("changes"):
            tokens = {id: one for id, one in self.state["tokens"].items() if id not in changes["removed"]}
            self.state |= changes["fields"] | {"tokens": tokens | changes["tokens"]}
            self.state |= spliced(self.state, changes["splices"])[0]
        self.state, self.revision = reply.get("state", self.state), reply["revision"]
        assert self.state == (await self.seat.send("state.get"))["state"]
        return len(orjson.dumps(reply))


async def test_a_client_can_read_only_what_has_changed(house):
    gm = house.seat("hall")
    await gm.send("scene.sync", tokens=TOKENS, walls=FENCES, terrain=[BOG])
    watchers = [Watcher(gm), Watcher(house.seat("hall", "ann"))]
    assert min([await watcher.look() for watcher in watchers]) > 15_000
    for request in (
        {"type": "token.move", "token": "ada", "path": [[2, 4]]},
        {"type": "scene.update", "walls": with_door(True), "remove_terrain": [ground("difficult", (7, 30))]},
        {"type": "gm.edit", "tokens": [{"id": "orc1", "hidden": True}], "remove": ["orc2"]},
        {"type": "gm.undo"},
        {"type": "scene.update", "walls": [], "title": "Bare"},
    ):
        await gm.send(**request)
        assert max([await watcher.look() for watcher in watchers]) < 4000
    house.restart()
    await gm.send("scene.update", title="Hall")
    assert "state" in await gm.send("state.get", since=watchers[0].revision)


async def test_deleting_gives_the_space_back_and_harms_no_other_encounter(house):
    big, small = house.seat("big"), house.seat("small")
    await big.send("scene.sync", tokens=TOKENS)
    for number in range(8):
        await big.send("scene.update", walls=[wall((number, n), (9, n)) for n in range(2000)])
    await small.send("scene.sync", tokens=TOKENS, walls=FENCES)
    before, state = house.service.journal.db.bytes_used, await small.send("state.get", id="s")
    await big.send("encounter.delete")
    assert house.service.journal.db.bytes_used < 200_000 < 1_000_000 < before
    house.restart()
    assert await small.send("state.get", id="s") == state and house.sql("PRAGMA integrity_check") == [("ok",)]


async def test_a_deletion_that_was_cut_short_is_finished_later_and_its_rows_are_never_another_fights(house):
    gm = house.seat("hall")
    await gm.send("scene.sync", tokens=TOKENS)
    await gm.send("turn.start", token="ada", round=1)
    house.service.journal.delete("hall", 1)
    house.restart()
    assert (await gm.send("scene.sync", tokens=[]))["revision"] == 1
    await house.service.deleter.purge()
    house.restart()
    assert (await gm.send("state.get"))["revision"] == 1 and house.sql("SELECT count(*) FROM requests") == [(1,)]


PNG = b"\x89PNG\r\n\x1a\n" + bytes(range(256)) * 2000


async def put(seat, data, piece=300_000):
    for at in range(0, len(data), piece):
        reply = await seat.send(
            "picture.put", size=len(data), at=at, base64=base64.b64encode(data[at : at + piece]).decode()
        )
    return reply


async def test_a_picture_is_stored_once_shown_to_the_fights_players_and_goes_with_its_last_fight(house):
    first, second, ann = house.seat("first"), house.seat("second"), house.seat("second", "ann")
    await first.send("scene.sync", tokens=[])
    id = (await put(first, PNG))["picture"]
    assert (await put(first, PNG, piece=100_000))["picture"] == id and 0 < await size(first) - len(PNG) < 2000
    await second.send("scene.sync", tokens=TOKENS)
    assert (await ann.send("picture.get", picture=id, part=0))["code"] == "forbidden"
    await second.send("gm.edit", picture={"id": id, "x": 0, "y": 0, "width": 9, "height": 9})
    await first.send("encounter.delete")
    parts = [await ann.send("picture.get", picture=id, part=part) for part in range(2)]
    assert b"".join(base64.b64decode(one["base64"]) for one in parts) == PNG
    assert (parts[0]["kind"], parts[0]["parts"]) == ("image/png", 2)
    assert (await put(ann, PNG[:9]))["code"] == "forbidden"
    await second.send("encounter.delete")
    assert house.sql("SELECT count(*) FROM pictures") == [(0,)]


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"base64": base64.b64encode(b"<svg onload=x>").decode()}, "PNG, JPEG or WebP"),
        ({"size": 2**30}, "at most 48 MB"),
        ({"at": 5}, "does not follow on"),
        ({"base64": "not base 64"}, "not Base64"),
    ],
)
async def test_a_picture_is_refused_at_its_first_piece(house, fields, words):
    gm = house.seat("hall")
    await gm.send("scene.sync", tokens=[])
    assert (
        words in (await gm.send("picture.put", **{"size": 99, "at": 0, "base64": "iVBORw0KGgo="} | fields))["message"]
    )
