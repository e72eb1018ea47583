"""A question's countdown, which stands still for as long as the server does."""

import asyncio
from collections.abc import Callable

TICK_SECONDS, LATE_SECONDS = 0.5, 0.05


class Clock:
    def __init__(self, seconds: float, ring: Callable[[], None]) -> None:
        self._left, self._ring, self._loop = seconds, ring, asyncio.get_running_loop()
        self._is_spared = False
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
        late, is_last = max(0, self._loop.time() - self._since - self._tick), self._tick >= self._left
        self._left -= self._tick + late if late < LATE_SECONDS else max(0, self._tick - late)
        if late >= LATE_SECONDS and is_last:
            # An answer that was sent during the stall has yet to be read. Once, or a busy server would never ring.
            self._left, self._is_spared = 0 if self._is_spared else max(self._left, LATE_SECONDS), True
        if self._left > 0:
            self._wind()
        else:
            self._ring()
