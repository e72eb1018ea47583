"""Backing up and restoring over a connection."""

from functools import partial
from pathlib import Path

from sidecar.engine.history.facts import Json
from sidecar.server.audience import Client
from sidecar.server.listeners import Listeners
from sidecar.server.slices import apart
from sidecar.server.storage import backups
from sidecar.server.storage.database import Database, private
from sidecar.server.storage.pack_files import own_packs
from sidecar.server.storage.restoring import Draft
from sidecar.wire.errors import RequestError
from sidecar.wire.requests.validation import bytes_in


class BackupRequests:
    def __init__(self, db: Database, data: Path, listeners: Listeners | None) -> None:
        self._db, self._data, self._listeners = db, data, listeners

    async def answer(self, client: Client, request: Json) -> Json:
        if request["type"] == "backup.get":
            return await self._get(client, int(request["part"]))
        try:
            return (
                await self._put(client, request) if request["type"] == "backup.put" else self._restore(client, request)
            )
        except OSError as error:
            client.drop_draft()
            trouble = f"Cannot restore into {self._data}: {error.strerror}. Nothing was restored"
            raise RequestError("storage", trouble) from error

    async def _get(self, client: Client, part: int) -> Json:
        if part == 0:
            client.drop_download()
            packs = own_packs(self._data, self._listeners.options.packs if self._listeners else ())
            with client.while_connected():
                client.download = await apart(partial(backups.make, self._db, self._data, packs))
        if client.download is None:
            raise RequestError("stale", "No backup is under way on this connection; begin with part 0")
        fields = backups.part_of(client.download, part)
        if part >= fields["parts"] - 1:
            client.drop_download()
        return fields

    async def _put(self, client: Client, request: Json) -> Json:
        piece = bytes_in(request)
        if request["at"] == 0:
            client.drop_draft()
            client.draft = Draft(self._data)
        try:
            draft = client.draft
            had = draft.upload.stat().st_size if draft and draft.upload.exists() else 0
            if draft is None or request["at"] != had or had + len(piece) > request["size"]:
                raise RequestError("invalid", "This piece does not follow on from the last; begin again at 0", "/at")
            with open(draft.upload, "ab", opener=private) as upload:
                upload.write(piece)
            if had + len(piece) < request["size"]:
                return {"backup": None}
            with client.while_connected():
                contents = await apart(partial(draft.check, draft.upload, "That file"))
        except RequestError:
            client.drop_draft()
            raise
        return {"backup": contents._asdict() | {"packs_allowed": client.is_local}}

    def _restore(self, client: Client, request: Json) -> Json:
        if client.draft is None or client.draft.contents is None or self._listeners is None:
            raise RequestError("stale", "No backup has been sent on this connection; choose its file again")
        with_packs = request.get("packs", False) and bool(client.draft.contents.packs)
        if with_packs and not client.is_local:
            # The GM's key is leave to run fights, and not to run programs on somebody's server.
            raise RequestError("forbidden", "House rules are code, so only the sidecar's own computer can restore them")
        client.draft.decide(with_packs)
        client.draft = None
        self._listeners.stopping.set()
        return {}
