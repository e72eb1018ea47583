"""What a player's key and a paired tabletop's may reach. Which tokens a player may use is the wire's affair."""

from sidecar.engine.history.facts import Json
from sidecar.server.access.pairings import Pairing
from sidecar.server.audience import Audience, Client
from sidecar.server.storage import pictures
from sidecar.server.storage.journal import Journal
from sidecar.wire.errors import RequestError
from sidecar.wire.game import CHANGES, LOOKS
from sidecar.wire.requests.permissions import OPEN_TO_PLAYERS

OPEN_TO_PAIRED = frozenset(
    {*CHANGES, *LOOKS, "encounter.list", "encounter.export", "encounter.delete", "picture.put", "picture.get"}
    | {"rules.list", "example.list", "scenario.read", "scenario.write", "address.list", "qr.make", "relay.watch"}
    | {"creature.read", "encounter.recap", "playtest.start", "playtest.get", "playtest.cancel"}
    # Not key.issue, since a key that a tabletop issued would outlast its pairing.
    | {"key.list", "key.revoke", "key.move"}
)


def check(journal: Journal, client: Client, request: Json) -> None:
    """Raises `forbidden`. A player's request leaves with their name in `as`."""
    kind = request["type"]
    if kind in ("hello", "pair.ask", "proof.ask"):
        raise RequestError("not_allowed", "This connection has already said hello")
    if client.player is not None:
        if request.setdefault("as", client.player) != client.player:
            raise RequestError("forbidden", "Only the GM may speak for another player")
        if request.get("encounter", client.encounter) != client.encounter:
            raise RequestError("forbidden", "This key is good for another fight")
    if "as" in request and kind not in OPEN_TO_PLAYERS:
        raise RequestError("forbidden", f"Only the GM may send {kind}")
    if client.pairing is not None:
        _check_paired(journal, client.pairing, request)


def check_fight(journal: Journal, pairing: Pairing | None, encounter: str) -> None:
    if pairing is not None and not reaches(journal, pairing, encounter):
        raise RequestError("forbidden", "That fight is not this tabletop's. The sidecar's own page can open it")


def reaches(journal: Journal, pairing: Pairing, encounter: str) -> bool:
    """One that is not stored yet is anybody's to begin."""
    if (found := journal.whose(encounter)) is None:
        return True
    tabletop, begun_by = found
    return tabletop == pairing.tabletop or (begun_by == pairing.id and not (tabletop and pairing.is_declared))


def turn_out_strangers(journal: Journal, audience: Audience, encounter: str) -> None:
    """A tabletop may have been watching since before the fight began, or before it became another's."""
    for client in audience.paired:
        if client.pairing and encounter in client.watching and not reaches(journal, client.pairing, encounter):
            audience.unwatch(client, encounter)


def _check_paired(journal: Journal, pairing: Pairing, request: Json) -> None:
    kind = request["type"]
    if kind not in OPEN_TO_PAIRED:
        raise RequestError("forbidden", f"Only the sidecar's own page may send {kind}")
    for field in ("encounter", "to") if kind == "key.move" else ("encounter",):
        if field in request:
            check_fight(journal, pairing, request[field])
    if pairing.is_declared and request.get("tabletop") not in (None, pairing.tabletop):
        raise RequestError("forbidden", f'This key was paired for the tabletop "{pairing.tabletop}"', "/tabletop")
    if picture := request.get("picture"):
        users = pictures.users_of(journal.db, picture if isinstance(picture, str) else picture["id"])
        if users and not any(reaches(journal, pairing, one) for one in users):
            raise RequestError("forbidden", "That picture is not this tabletop's; send it with picture.put first")
