"""Long work, done between other people's requests."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable, Iterable
from typing import TypeVar

T = TypeVar("T")
SLICE_SECONDS = 0.0005
TURNS_A_REQUEST = 3
"""Of the event loop, from a frame's arrival to its answer."""
BYTES_A_SLICE = 2**16


async def by_size(size: int, work: Callable[[], object]) -> None:
    """For one step that cannot be cut up, such as filing a whole map: a large one gets a thread.

    It must not read the journal, whose statements cannot be shared between threads.
    """
    if size > BYTES_A_SLICE:
        await asyncio.to_thread(work)
    else:
        work()


async def give_way() -> None:
    for _ in range(TURNS_A_REQUEST):
        await asyncio.sleep(0)


async def in_slices(items: Iterable[T]) -> AsyncIterator[T]:
    until = time.monotonic() + SLICE_SECONDS
    for item in items:
        yield item
        if time.monotonic() > until:
            await give_way()
            until = time.monotonic() + SLICE_SECONDS
