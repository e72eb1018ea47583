"""A bound on the geometry that one request may cost, so that no board can stall the server."""

from collections.abc import Iterator
from contextlib import contextmanager

MOST_EFFORT = 250_000


class TooMuchEffortError(Exception):
    pass


class Effort:
    """Counts tests of one cell, wall or creature against another."""

    __slots__ = ("left",)

    def __init__(self) -> None:
        self.renew()

    def renew(self) -> None:
        self.left = MOST_EFFORT

    @contextmanager
    def apart(self) -> Iterator[None]:
        """A budget of its own, so that the outcome does not depend on what else the request has cost."""
        left, self.left = self.left, MOST_EFFORT
        try:
            yield
        finally:
            self.left = left

    def spend(self, tests: int) -> None:
        self.left -= tests
        if self.left < 0:
            raise TooMuchEffortError
