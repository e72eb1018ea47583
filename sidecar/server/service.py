"""Answers one request: plays it, stores it, and only then tells anybody."""

import asyncio
import logging
import secrets
from contextlib import suppress
from typing import Any

import orjson

from sidecar.engine.catalog import Catalog
from sidecar.engine.facts import Json
from sidecar.engine.timeline import Change
from sidecar.scenario.requests import SCENARIO_REQUESTS
from sidecar.scenario.writing import write_history, write_scenario
from sidecar.server.audience import Audience, Client
from sidecar.server.journal import Journal, StorageError
from sidecar.server.keys import new_key
from sidecar.server.rooms import Room, Rooms
from sidecar.wire.errors import RequestError
from sidecar.wire.game import CHANGES, LOOKS, unknown_encounter
from sidecar.wire.listing import rules_list
from sidecar.wire.permissions import OPEN_TO_PLAYERS
from sidecar.wire.presets import BUILT_IN
from sidecar.wire.state import board_of, failure
from sidecar.wire.validation import id_of, parse, validate
from sidecar.wire.view import NO_NEWS, empty_result

logger = logging.getLogger("sidecar")
OF_PACKS = ("/rules/", "/side_orders/", "/tokens/")
"""Where a request may name a pack that has gone, or one of its orders."""


def _result(request: Json, fields: Json) -> bytes:
    return orjson.dumps({"type": "result", "id": request["id"], **fields})


class Service:
    def __init__(self, journal: Journal, catalog: Catalog = BUILT_IN) -> None:
        self.journal, self.catalog, self.audience = journal, catalog, Audience()
        self.rooms = Rooms(journal, catalog, self._time_up)

    async def answer(self, client: Client, frame: str | bytes) -> None:
        """Writes exactly one result or error to the client."""
        request = None
        try:
            if isinstance(frame, bytes):
                raise RequestError("bad_json", "Send JSON in text frames, not binary ones")
            request = parse(frame)
            await self._dispatch(client, self._valid(client, request))
        except RequestError as error:
            if isinstance(error, StorageError):
                logger.error("The journal %s", error.trouble)
            client.write(orjson.dumps(error.reply(id_of(request))))
        except Exception:
            logger.exception("A request met a bug")
            bug = RequestError("internal", "The sidecar met a bug, and stored nothing. Its console has the details")
            client.write(orjson.dumps(bug.reply(id_of(request))))

    def _valid(self, client: Client, request: Any) -> Json:
        try:
            return validate(request, self.catalog)
        except RequestError as error:
            id = request.get("encounter") if error.code == "invalid" and isinstance(request, dict) else None
            if client.player is not None or not isinstance(id, str) or not (error.path or "").startswith(OF_PACKS):
                raise
        return validate(self.rooms.get(id).game.without_missing(request), self.catalog)

    async def _dispatch(self, client: Client, request: Json) -> None:
        kind, relayed = request["type"], "as" in request
        if kind == "hello":
            raise RequestError("not_allowed", "This connection has already said hello")
        if client.player is not None:
            if request.setdefault("as", client.player) != client.player:
                raise RequestError("forbidden", "Only the GM may speak for another player")
            if request.get("encounter", client.encounter) != client.encounter:
                raise RequestError("forbidden", "This key is good for another encounter")
        if "as" in request and kind not in OPEN_TO_PLAYERS:
            raise RequestError("forbidden", f"Only the GM may send {kind}")
        if "encounter" not in request:
            client.write(_result(request, empty_result() | await self._about_no_encounter(request)))
            return
        self.audience.watch(client, request["encounter"])
        if kind == "encounter.delete":
            self._delete(client, request)
            return
        room = self.rooms.get(request["encounter"])
        if room.first is None and kind != "scene.sync":
            raise unknown_encounter(room.id)
        if room.timer is None and kind not in ("log.get", "encounter.export"):
            # To read up on an old fight must not set it playing.
            self.rooms.wind(room)
        if request["id"] in room.places:
            stored, result = self.journal.answered(room.places[request["id"]])
            if stored != request:
                raise RequestError("id_reused", "This id was already used for another request; use random ids")
            client.write(result)
        elif kind in CHANGES:
            self._change(room, request, client, tell_sender=relayed and client.player is None)
        elif kind in LOOKS:
            client.write(_result(request, room.game.look(request, request.get("as"), room.seconds_left)))
        else:
            await self._manage(room, request, client)

    def _change(self, room: Room, request: Json, sender: Client | None, tell_sender: bool = False) -> None:
        game, player = room.game, request.get("as")
        try:
            change, news, extra = game.change(request, player)
            result = _result(request, game.view(player, news, room.seconds_due) | extra)
            self.rooms.store(room, request, result, change)
        except Exception as error:
            # Past a plain refusal, memory may be ahead of the journal.
            if isinstance(error, StorageError) or not isinstance(error, RequestError):
                self.rooms.forget(room.id)
            raise
        finally:
            for fault in game.encounter.faults:
                logger.error("%s", ascii(failure(fault))[1:-1].replace("\\'", "'"))
        if sender is not None:
            sender.write(result)
        self.rooms.wind(room)
        game.encounter.chronicle.catch_up()
        if not change.is_empty:
            but = None if tell_sender else sender
            self.audience.tell(room.id, lambda viewer: game.view(viewer, news, room.seconds_left), room.players, but)

    def _time_up(self, room: Room) -> None:
        prompt = room.game.fight.get("open")["id"]
        request = {
            "type": "prompt.expire",
            "id": f"timeout-{secrets.token_hex(8)}",
            "encounter": room.id,
            "prompt": prompt,
        }
        try:
            self._change(room, request, None)
        except Exception:
            logger.exception("A time-out failed, and will be tried again")
            with suppress(StorageError):
                self.rooms.wind(self.rooms.get(room.id))

    async def _about_no_encounter(self, request: Json) -> Json:
        if request["type"] == "rules.list":
            return rules_list(self.catalog, for_gm="as" not in request)
        if request["type"] == "encounter.list":
            stored = self.journal.summaries()
            return {"encounters": [one | {"live": self.audience.is_watched(one["id"])} for one in stored]}
        # A long scenario takes seconds, and shares nothing with the fights in play.
        return await asyncio.to_thread(SCENARIO_REQUESTS[request["type"]], request, self.catalog)

    async def _manage(self, room: Room, request: Json, client: Client) -> None:
        now = room.game.view(None, NO_NEWS, room.seconds_left)
        if request["type"] == "key.list":
            client.write(_result(request, now | {"players": self.journal.key_holders(room.id)}))
        elif request.get("board"):
            client.write(_result(request, now | {"text": write_scenario({"exact": True} | board_of(room.game.fight))}))
        elif request["type"] == "encounter.export":
            played = [one for one in self.journal.requests(room.first or 0) if one["type"] in CHANGES]
            text = await asyncio.to_thread(write_history, played)
            client.write(_result(request, now | {"text": text}))
        else:
            self._set_key(room, request, client, now)

    def _set_key(self, room: Room, request: Json, client: Client, now: Json) -> None:
        key = new_key() if request["type"] == "key.issue" else None
        result = _result(request, now | ({"key": key} if key else {}))
        try:
            with self.journal.transaction():
                self.journal.set_key(room.id, request["player"], key)
                self.rooms.store(room, request, result, Change(len(room.game.encounter.timeline.facts), [], [], []))
        except StorageError:
            self.rooms.forget(room.id)
            raise
        client.write(result)
        self.audience.dismiss(room.id, request["player"])

    def _delete(self, client: Client, request: Json) -> None:
        """It does not open the encounter, so that a damaged one can go too."""
        id = request["encounter"]
        if (first := self.journal.first_place(id)) is None:
            raise unknown_encounter(id)
        self.journal.delete(id, first)
        self.rooms.forget(id)
        client.write(_result(request, empty_result(id)))
        self.audience.tell(id, lambda viewer: empty_result(id) | {"deleted": True}, [], client)
        self.audience.dismiss(id)
