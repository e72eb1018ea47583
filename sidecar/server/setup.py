"""The requests about this computer: pairings, Foundry's folder, and the app."""

import asyncio
from pathlib import Path

from sidecar.engine.history.facts import Json
from sidecar.server.access.pairings import Pairings
from sidecar.server.access.remembered import Remembered
from sidecar.server.audience import Audience
from sidecar.server.downloads import foundry_folders
from sidecar.server.listeners import Listeners
from sidecar.server.storage.database import Database
from sidecar.wire.errors import RequestError

SUBJECTS = ("pair.", "foundry.", "app.")


class Setup:
    def __init__(self, db: Database, gm_key: str, audience: Audience, listeners: Listeners | None) -> None:
        self._data, self._listeners, self._remembered = db.folder, listeners, Remembered(db)
        self._app = listeners if listeners and listeners.options.is_app else None
        self._audience, self._installing = audience, asyncio.Lock()
        self.pairings = Pairings(self._remembered, gm_key)

    @property
    def lets_phones_in(self) -> bool:
        return self._app is not None and self._remembered.get("phones") is True

    async def addresses(self) -> list[str]:
        return await self._listeners.addresses(self.lets_phones_in) if self._listeners else []

    async def answer(self, request: Json) -> Json:
        subject, verb = request["type"].split(".")
        if subject == "foundry":
            return await self._foundry(verb, request.get("folder"))
        if subject == "app":
            return await self._about_app(verb, request.get("on"))
        match verb:
            case "approve":
                self.pairings.approve(request["request"])
            case "decline":
                self.pairings.decline(request["request"])
            case "revoke":
                self.pairings.revoke(request["pairing"])
                self._audience.dismiss_pairing(request["pairing"])
        return self.pairings.listed()

    async def _foundry(self, verb: str, typed: str | None) -> Json:
        # On a thread, since a folder may be on a slow or sleeping disk.
        known: list[str] = self._remembered.get("foundry", [])
        if typed is not None:
            folder = await asyncio.to_thread(foundry_folders.typed, typed)
            if verb == "find":
                return {"folders": [await asyncio.to_thread(foundry_folders.described, folder)]}
            async with self._installing:
                self._remembered.set(foundry=(known := list(dict.fromkeys([*known, str(folder)]))))
                await asyncio.to_thread(foundry_folders.install, folder)
        return {"folders": await asyncio.to_thread(foundry_folders.found, map(Path, known))}

    async def _about_app(self, verb: str, on: bool | None) -> Json:
        if verb != "get" and self._app is None:
            raise RequestError("not_allowed", "This sidecar was started with `serve`: use --host, or Ctrl-C")
        if verb == "phones":
            self._remembered.set(phones=on)
            await self.addresses()
        if verb == "stop" and self._app:
            self._app.stopping.set()
        return {"app": self._app is not None, "phones": self.lets_phones_in, "data": str(self._data)}
