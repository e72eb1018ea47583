import json
import uuid

import pytest_asyncio

from sidecar.server.audience import Client
from sidecar.server.service import Service
from sidecar.server.storage.journal import Journal
from tests.contract import check_reply
from tests.process import KEY


class House:
    """The server without its sockets, for any number of clients on the test's own event loop."""

    def __init__(self, folder):
        self.folder, self.service = folder, None
        self.restart()

    def restart(self, key=KEY):
        self.close()
        self.service = Service(Journal(self.folder), gm_key=key)

    def close(self):
        if self.service is not None:
            self.service.rooms.forget_all()
            self.service.journal.close()

    def sql(self, statement, *values):
        return self.service.journal.db.run(statement, *values)

    def seat(self, encounter, player=None, relay=False):
        return Seat(self, encounter, player, relay)


class Seat:
    def __init__(self, house, encounter, player, relay):
        self.house, self.encounter, self.frames, self.updates, self.hung_up = house, encounter, [], [], False
        self.player, self.relay, self.service, self.heard = player, relay, None, []

    def hang_up(self):
        self.hung_up = True

    async def send(self, type=None, **fields):
        if self.service is not self.house.service:
            self.service = self.house.service
            self.client = Client(self.frames.append, self.hang_up, self.player, self.player and self.encounter)
            self.client.relay = self.relay
        request = {"type": type, "id": uuid.uuid4().hex, "encounter": self.encounter} | fields
        await self.house.service.answer(self.client, json.dumps({k: v for k, v in request.items() if v is not None}))
        frames = list(map(json.loads, self.frames))
        self.frames.clear()
        self.heard = [frame["type"] for frame in frames]
        self.updates += [frame for frame in frames if frame["type"] == "update"]
        [reply] = [frame for frame in frames if frame["type"] != "update"]
        return check_reply(request["type"], reply, reference=False)


@pytest_asyncio.fixture
async def house(tmp_path):
    running = House(tmp_path)
    yield running
    running.close()
