"""Long work, done between other people's requests."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable, Iterable
from concurrent.futures import Future
from io import BufferedIOBase
from threading import Event, Thread
from typing import IO, TypeVar

T = TypeVar("T")
SLICE_SECONDS = 0.0005
TURNS_A_REQUEST = 3
"""Of the event loop, from a frame's arrival to its answer."""
BYTES_A_SLICE = 2**16
TIDYING_SECONDS = 1


async def apart(work: Callable[[Event], T], stop: Event | None = None) -> T:
    """On a thread, whose event is set once nobody waits for it. Unlike asyncio's threads, it cannot hold up an exit."""
    stop, outcome = stop or Event(), Future[T]()

    def run() -> None:
        try:
            outcome.set_result(work(stop))
        except BaseException as error:
            outcome.set_exception(error)

    Thread(target=run, daemon=True).start()
    done = asyncio.wrap_future(outcome)
    done.add_done_callback(asyncio.Future.exception)
    try:
        return await asyncio.shield(done)
    except asyncio.CancelledError:
        stop.set()
        await asyncio.wait([done], timeout=TIDYING_SECONDS)
        raise


def heed(stop: Event) -> None:
    if stop.is_set():
        raise asyncio.CancelledError


def copy_stream(source: IO[bytes] | BufferedIOBase, target: IO[bytes] | BufferedIOBase, stop: Event) -> None:
    while piece := source.read(BYTES_A_SLICE):
        heed(stop)
        target.write(piece)


async def apart_if(is_heavy: bool, work: Callable[[], T]) -> T:
    return await apart(lambda stop: work()) if is_heavy else work()


async def by_size(size: int, work: Callable[[], T]) -> T:
    """For one step that cannot be cut up, such as reading a whole map: a large one gets a thread."""
    return await apart_if(size > BYTES_A_SLICE, work)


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
