"""An event loop that keeps listening.

Windows' own closes the listening socket for good after one failed accept, which a client that hangs up early can cause
(https://github.com/python/cpython/issues/93821). The selector loop cannot watch more than 512 sockets there.
"""

import asyncio
import socket
import sys
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

T = TypeVar("T")
PAUSE_SECONDS = 0.01
"""So that a lasting trouble, such as a lack of sockets, does not take the whole processor."""


async def next_caller(accept: Callable[[socket.socket], Awaitable[T]], listener: socket.socket) -> T:
    while True:
        try:
            return await accept(listener)
        except OSError:
            if listener.fileno() == -1:
                raise
        await asyncio.sleep(PAUSE_SECONDS)


if sys.platform == "win32":

    class _Proactor(asyncio.IocpProactor):
        def accept(self, listener: socket.socket) -> asyncio.Future[Any]:
            return asyncio.ensure_future(next_caller(super().accept, listener))

    def _report(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
        # The failed accept also ends a task of asyncio's own, which would print a traceback.
        if "accept_coro" not in repr(context.get("future")):
            loop.default_exception_handler(context)

    def new_event_loop() -> asyncio.AbstractEventLoop:
        loop = asyncio.ProactorEventLoop(_Proactor())
        loop.set_exception_handler(_report)
        return loop

else:
    new_event_loop: Callable[[], asyncio.AbstractEventLoop] = asyncio.new_event_loop
