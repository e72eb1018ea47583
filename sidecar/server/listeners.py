"""The sockets that the server listens on."""

import asyncio
import errno
import logging
import ssl
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import cast

from websockets.asyncio.server import Server, serve

from sidecar.server.downloads.http import Routes
from sidecar.server.metering import MeteredSocket
from sidecar.server.phones import EVERYWHERE, reachable_as, url_of

logger = logging.getLogger("sidecar")
LOOPBACK = "127.0.0.1"


class StartError(Exception):
    """Its message is one line for the person who started the server."""


@dataclass(frozen=True)
class Options:
    data: Path
    host: str
    ports: Sequence[int]
    """It takes the first that is free."""
    origins: Sequence[str] = ()
    public_url: str | None = None
    certificate: Path | None = None
    private_key: Path | None = None
    packs: Sequence[Path] = ()
    """Those named with `--pack`, which backups take too."""
    is_app: bool = False
    """Its user has no terminal, so its page may stop it and let phones in."""


class Listeners:
    def __init__(self, options: Options) -> None:
        self.options, self._tls, self.stopping = options, _tls(options), asyncio.Event()
        self._servers: list[Server] = []
        self._for_phones: tuple[str, Server] | None = None
        self._moving = asyncio.Lock()

    async def open(self, attend: Callable[[MeteredSocket], Awaitable[None]]) -> None:
        """Called again, it keeps its ports and only changes who attends to them."""
        self._attend, options = attend, self.options
        if self._servers:
            return
        self._servers.append(await self._listen(options.host, options.ports, self._tls))
        self._port = _port(self._servers[0])
        if self._tls is not None or options.host != LOOPBACK:
            # The command line needs a way in that depends on no certificate or interface.
            self._servers.append(await self._listen(LOOPBACK, [0], None))
        self.console_port = _port(self._servers[-1])

    async def close(self) -> None:
        await self._listen_for_phones(None)
        for server in self._servers:
            server.close()
            await server.wait_closed()

    @property
    def address(self) -> str:
        host = {EVERYWHERE: LOOPBACK, "::": "::1"}.get(self.options.host, self.options.host)
        return self.options.public_url or url_of(host, self._port, bool(self._tls))

    async def addresses(self, lets_phones_in: bool) -> list[str]:
        """Where another device can reach it. Worked out each time, since a laptop changes networks."""
        host = reachable_as(EVERYWHERE if lets_phones_in else self.options.host)
        if self.options.is_app:
            host = await self._listen_for_phones(host)
        if self.options.public_url:
            return [self.options.public_url]
        return [url_of(host, self._port, bool(self._tls))] if host else []

    async def _listen_for_phones(self, host: str | None) -> str | None:
        """On the same port as for this computer, so that the players' links last from week to week."""
        async with self._moving:
            if self._for_phones and self._for_phones[0] != host:
                self._for_phones[1].close()
                self._for_phones = None
            if host and not self._for_phones:
                try:
                    self._for_phones = host, await self._listen(host, [self._port], None)
                except StartError as error:
                    logger.warning("Phones cannot connect. %s", error)
                    return None
            return host

    async def _listen(self, host: str, ports: Sequence[int], tls: ssl.SSLContext | None) -> Server:
        try:
            return await serve(
                lambda socket: self._attend(cast(MeteredSocket, socket)),
                host,
                ports[0],
                ssl=tls,
                process_request=Routes(self.options.origins, self.options.public_url, tls is not None),
                compression=None,
                create_connection=MeteredSocket,
                max_queue=None,
                close_timeout=1,
                server_header=None,
                backlog=1024,
            )
        except OSError as error:
            if ports[1:]:
                return await self._listen(host, ports[1:], tls)
            raise StartError(self._trouble(error, host, ports[0])) from error

    def _trouble(self, error: OSError, host: str, port: int) -> str:
        if error.errno != errno.EADDRINUSE:
            return f"Cannot listen on {host} port {port}: {error.strerror or error}"
        if host == self.options.host and (first := self.options.ports[0]) != port:
            return f"Ports {first} to {port} are all in use; close a program that uses one of them"
        return f"Port {port} is in use; stop what uses it, or choose another with --port"


def _port(server: Server) -> int:
    return int(next(iter(server.sockets)).getsockname()[1])


def _tls(options: Options) -> ssl.SSLContext | None:
    if options.certificate is None:
        return None
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    try:
        context.load_cert_chain(options.certificate, options.private_key, password="")
    except OSError as error:
        problem = "it must be PEM, and its key must match and have no password"
        raise StartError(f"Cannot use the certificate {options.certificate}: {problem}") from error
    return context
