"""What undo has taken back, for as long as it can be brought back. It follows from the stored changes alone."""

from typing import Any, NamedTuple

from sidecar.engine.history.facts import Fact
from sidecar.engine.history.timeline import Change

UNDONE, REDONE = "undone", "redone"
"""What the codes of their notices begin with."""
MOST_REDOS = 100


class Undone(NamedTuple):
    revision: int
    what: list[Any]
    """The step, as a reason."""
    place: int
    facts: list[Fact]
    """Those that stood from that place on."""
    replaced: list[Any]


def stack_after(stack: list[Undone], revision: int, change: Change, replaced: list[Any]) -> list[Undone]:
    """The stack once that change is made. `replaced` goes with the facts that it took away."""
    slot, code, value, reason = change.fresh[-1] if change.fresh else Fact("", "", None)
    if (slot, value) == ("notice", revision) and reason:
        if code.startswith(REDONE):
            return stack[:-1]
        return [*stack[1 - MOST_REDOS :], Undone(revision, reason.figures["what"], change.keep, change.gone, replaced)]
    if stack and (change.keep < stack[-1].place or any(map(_moves_on, change.fresh))):
        return []
    return stack


def _moves_on(fact: Fact) -> bool:
    """All but what a tabletop reports, and a clock started anew."""
    return fact.slot in ("undo", "answer") or fact[:2] == ("declined", "reopened")


def without_notices(facts: list[Fact]) -> list[Fact]:
    """What earlier undos and redos said of themselves is not said again."""
    return [Fact(*fact[:3]) if fact[0] == "notice" and fact[1].startswith((UNDONE, REDONE)) else fact for fact in facts]
