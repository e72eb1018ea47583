"""How a phone gets to the table: an address that it can reach, and a QR code of a link."""

import ipaddress
import socket
from contextlib import suppress

from sidecar.engine.facts import Json

# Reserved for documentation. Connecting a UDP socket sends nothing, and only asks which interface leads outward.
NOWHERE = ("192.0.2.1", 9)


def url_of(host: str, port: int, secure: bool) -> str:
    return f"http{'s' * secure}://{f'[{host}]' if ':' in host else host}:{port}"


def reachable_at(host: str, port: int, secure: bool) -> list[str]:
    """Empty if only this computer can connect. Asked each time, since a laptop changes networks."""
    with suppress(OSError):
        if host in ("", "0.0.0.0", "::"):
            with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
                probe.connect(NOWHERE)
                host = probe.getsockname()[0]
        with suppress(ValueError):
            return [] if ipaddress.ip_address(host).is_loopback else [url_of(host, port, secure)]
        return [] if host == "localhost" else [url_of(host, port, secure)]
    return []


def qr_code(request: Json) -> Json:
    # Imported here, since it would slow every start and most never need it.
    import segno

    return {"rows": ["".join(map(str, row)) for row in segno.make_qr(request["text"], error="l").matrix]}
