"""A question's countdown, which stands still for as long as the server does."""

import asyncio
from collections.abc import Callable

TICK_SECONDS, LATE_SECONDS = 0.5, 0.05


class Clock:
    def __init__(self, seconds: float, ring: Callable[[], None]) -> None:
        self._left, self._ring, self._loop = seconds, ring, asyncio.get_running_loop()
        self._wind()

    @property
    def seconds_left(self) -> float:
        return self._left - min(self._loop.time() - self._since, self._tick)

    def stop(self) -> None:
        self._timer.cancel()

    def _wind(self) -> None:
        self._since, self._tick = self._loop.time(), min(self._left, TICK_SECONDS)
        self._timer = self._loop.call_at(self._since + self._tick, self._count)

    def _count(self) -> None:
        passed = self._loop.time() - self._since
        if passed < self._tick + LATE_SECONDS:
            self._left -= max(passed, self._tick)
        else:
            # A tick that comes late counts for nothing, and an answer that was sent meanwhile has yet to be read.
            self._left = max(self._left, LATE_SECONDS)
        if self._left > 0:
            self._wind()
        else:
            self._ring()
