"""The few HTTP routes, served from a fixed list."""

import logging
import re
from collections.abc import Sequence
from functools import cached_property, lru_cache
from http import HTTPStatus

import orjson
from websockets.asyncio.server import ServerConnection
from websockets.datastructures import Headers
from websockets.http11 import Request, Response

from sidecar import __version__
from sidecar.files import MODULE, TABLE
from sidecar.server.downloads.foundry import manifest, module_zip
from sidecar.server.downloads.planarally import mod_zip

logger = logging.getLogger("sidecar")

TEXT, JSON = "text/plain; charset=utf-8", "application/json"
TYPES = {
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".svg": "image/svg+xml",
    ".json": JSON,
    ".txt": TEXT,
}
ALWAYS = {
    "Connection": "close",
    "Cache-Control": "no-cache",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data: blob:; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
}
ANY_ORIGIN = {
    "Access-Control-Allow-Origin": "*",
    "Access-Control-Allow-Methods": "GET, HEAD, OPTIONS",
    "Access-Control-Allow-Private-Network": "true",
}
HOST = re.compile(r"[\w.\-\[\]:]{1,260}", re.ASCII)

_zip_for = lru_cache(4)(module_zip)


def _header(request: Request, name: str) -> str:
    return next(iter(request.headers.get_all(name)), "")


class Routes:
    def __init__(self, origins: Sequence[str], public_url: str | None, secure: bool) -> None:
        self._origins = {origin.strip().rstrip("/").lower() for origin in origins}
        self._public_url, self._secure = public_url, secure

    def __call__(self, socket: ServerConnection, request: Request) -> Response | None:
        path = request.path.partition("?")[0]
        if path == "/ws":
            return None if self._may_connect(request) else _respond(request, HTTPStatus.FORBIDDEN)
        cors = ANY_ORIGIN if path in ("/health", "/module.json", "/module.zip") else {}
        if request.method == "OPTIONS" and cors:
            return _respond(request, HTTPStatus.OK, (b"", TEXT), cors)
        if request.method not in ("GET", "HEAD"):
            return _respond(request, HTTPStatus.METHOD_NOT_ALLOWED, None, {"Allow": "GET, HEAD"})
        page = self._page(path, request)
        return _respond(request, HTTPStatus.OK if page else HTTPStatus.NOT_FOUND, page, cors)

    def _page(self, path: str, request: Request) -> tuple[bytes, str] | None:
        if path == "/health":
            return orjson.dumps({"status": "ok", "version": __version__, "name": "melee-sidecar"}), JSON
        if path == "/module.json":
            return manifest(self._address(request)), JSON
        if path == "/module.zip":
            return _zip_for(self._address(request)), "application/zip"
        if path == "/planarally.pam":
            return mod_zip(), "application/zip"
        return self._files.get("/table/index.html" if path == "/" else path)

    @cached_property
    def _files(self) -> dict[str, tuple[bytes, str]]:
        return {
            f"/{folder.name}/{path.relative_to(folder).as_posix()}": (path.read_bytes(), TYPES[path.suffix])
            for folder in (TABLE, MODULE / "client")
            for path in folder.rglob("*")
            if path.suffix in TYPES
        }

    def _address(self, request: Request) -> str | None:
        host = _header(request, "Host")
        secure = self._secure or _header(request, "X-Forwarded-Proto") == "https"
        return self._public_url or (f"http{'s' * secure}://{host}" if HOST.fullmatch(host) else None)

    def _may_connect(self, request: Request) -> bool:
        """Programs send no origin, and the sidecar's own table is always let in."""
        origin = _header(request, "Origin").lower()
        own = "/".join((self._address(request) or "").lower().split("/")[:3])
        if not self._origins or not origin or origin == own or origin in self._origins:
            return True
        logger.warning("Refused a page from %a; allow it with --origin", origin[:200])
        return False


def _respond(
    request: Request, status: HTTPStatus, page: tuple[bytes, str] | None = None, extra: dict[str, str] | None = None
) -> Response:
    body, kind = page or (f"{status.phrase}\n".encode(), TEXT)
    headers = Headers({**ALWAYS, **(extra or {}), "Content-Type": kind, "Content-Length": str(len(body))})
    return Response(status.value, status.phrase, headers, b"" if request.method == "HEAD" else body)
