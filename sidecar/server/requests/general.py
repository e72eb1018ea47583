"""The requests that are about no one fight."""

import asyncio
from dataclasses import dataclass
from functools import partial

from sidecar.engine.history.facts import Json
from sidecar.engine.play.catalog import Catalog
from sidecar.scenario.requests import SCENARIO_REQUESTS
from sidecar.server.access import scope
from sidecar.server.audience import Audience, Client
from sidecar.server.phones import qr_code
from sidecar.server.requests.backups import BackupRequests
from sidecar.server.requests.threads import Threads
from sidecar.server.setup import SUBJECTS, Setup
from sidecar.server.storage import kept_creatures
from sidecar.server.storage.journal import Journal
from sidecar.statblock.reading import read_creature
from sidecar.wire.views.listing import rules_list


@dataclass
class GeneralRequests:
    journal: Journal
    catalog: Catalog
    audience: Audience
    setup: Setup
    backups: BackupRequests
    threads: Threads

    async def answer(self, client: Client, request: Json) -> Json:
        match request["type"]:
            case "rules.list":
                return rules_list(self.catalog, for_gm="as" not in request)
            case "encounter.list":
                return {"encounters": self._listed_for(client), "space": self.journal.db.space()}
            case "backup.get" | "backup.put" | "backup.restore":
                return await self.backups.answer(client, request)
            case "creature.list" | "creature.keep" | "creature.forget":
                return kept_creatures.answer(self.journal.db, request)
            case "creature.read":
                return await asyncio.to_thread(read_creature, request["text"], self.catalog)
            case "address.list":
                return {"addresses": await self.setup.addresses()}
            case kind if kind.startswith(SUBJECTS):
                return await self.setup.answer(request)
            case "qr.make":
                return await asyncio.to_thread(qr_code, request)
            case kind:
                # A long scenario takes seconds, and shares nothing with the fights in play.
                return await self.threads.run(client, partial(SCENARIO_REQUESTS[kind], request, self.catalog))

    def _listed_for(self, client: Client) -> list[Json]:
        return [
            one | {"live": self.audience.is_watched(one["id"])}
            for one in self.journal.summaries()
            if client.pairing is None or scope.reaches(self.journal, client.pairing, one["id"])
        ]
