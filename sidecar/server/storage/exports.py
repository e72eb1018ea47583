"""An encounter's rows as a scenario file."""

from collections.abc import Iterator

import orjson

from sidecar.engine.history.facts import Json
from sidecar.engine.history.scenery import SCENERY, Scenery
from sidecar.engine.scene.diff import scenery_diff
from sidecar.scenario.writing import history_lines
from sidecar.server.slices import in_slices
from sidecar.server.storage.formats import PLACES
from sidecar.server.storage.journal import Journal, unpacked
from sidecar.wire.game import CHANGES
from sidecar.wire.requests.reshaping import SHORTHANDS
from sidecar.wire.requests.shortening import is_bulky, shortened


async def export(journal: Journal, number: int) -> orjson.Fragment:
    """Already a JSON string, since escaping it all at once would hold the other tables up."""
    text = bytearray(b'"')
    async for line in in_slices(history_lines(_played(journal, number))):
        text += orjson.dumps(line)[1:-1]
    text += b'"'
    return orjson.Fragment(bytes(text))


def _played(journal: Journal, number: int) -> Iterator[Json]:
    """Less what changed nothing. Format 1 stored whole maps, which are shortened here as later ones were on arrival."""
    scenery: Scenery | None = {}
    for place, stored, digest, is_empty in journal.rows("request, digest, facts = x'5b5d'", number * PLACES):
        request, is_first = orjson.loads(stored), place == number * PLACES
        if request["type"] not in CHANGES or (is_empty and request["type"].startswith(("scene.", "token.act"))):
            continue
        if not is_first and digest is None and is_bulky(request):
            request = shortened(request, unpacked(orjson.loads(journal.row("facts", place)[0])))
        if request["type"] == "scene.sync":
            scenery = {}
        if request["type"] == "gm.edit" or not SHORTHANDS.isdisjoint(request):
            scenery = None
        elif scenery is not None and (lists := {name: request[name] for name in SCENERY if name in request}):
            whole, splices = scenery_diff(scenery, lists)
            scenery |= lists
            if splices:
                request = {name: request[name] for name in request if name in whole or name not in SCENERY}
                request["splices"] = splices
        yield request
