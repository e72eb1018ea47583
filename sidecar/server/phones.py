"""How a phone gets to the table: an address that it can reach, and a QR code of a link."""

import ipaddress
import socket
from contextlib import suppress

from sidecar.engine.history.facts import Json

# Reserved for documentation. Connecting a UDP socket sends nothing, and only asks which interface leads outward.
NOWHERE = ("192.0.2.1", 9)
EVERYWHERE = "0.0.0.0"


def url_of(host: str, port: int, secure: bool) -> str:
    return f"http{'s' * secure}://{f'[{host}]' if ':' in host else host}:{port}"


def is_this_computer(host: str) -> bool:
    with suppress(ValueError):
        return ipaddress.ip_address(host).is_loopback
    return host == "localhost"


def reachable_as(host: str) -> str | None:
    """What another device calls a server that listens there. None if only this computer can connect."""
    if host in ("", EVERYWHERE, "::"):
        try:
            with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
                probe.connect(NOWHERE)
                host = probe.getsockname()[0]
        except OSError:
            return None
    return None if is_this_computer(host) else host


def qr_code(request: Json) -> Json:
    # Imported here, since it would slow every start and most never need it.
    import segno

    return {"rows": ["".join(map(str, row)) for row in segno.make_qr(request["text"], error="l").matrix]}
