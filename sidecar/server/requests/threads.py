"""The few threads on which scenarios are read and written."""

import asyncio
from collections.abc import Callable
from threading import Event
from typing import TypeVar

from sidecar.server.audience import Client
from sidecar.server.slices import apart

T = TypeVar("T")
MOST_THREADS = 2


class Threads:
    def __init__(self) -> None:
        self._free = asyncio.Semaphore(MOST_THREADS)

    async def run(self, client: Client, work: Callable[[Event], T]) -> T:
        """It is called off if the client leaves."""
        with client.while_connected():
            async with self._free:
                return await apart(work)
