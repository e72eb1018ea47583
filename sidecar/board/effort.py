"""A bound on the geometry that one request may cost, so that no board can stall the server."""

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

    def spend(self, tests: int) -> None:
        self.left -= tests
        if self.left < 0:
            raise TooMuchEffortError
