"""What the journal is made of. Every value is plain JSON, with lists and never tuples, and is never changed."""

from typing import Any, NamedTuple

import orjson

Json = dict[str, Any]


def key_for(value: Any) -> str:
    """For keeping JSON in a set or as a key. Text, since orjson's bytes each hold on to kilobytes."""
    return orjson.dumps(value, tuple).decode()


class Why(NamedTuple):
    """A reason, as a code with figures. Its words are its pack's, or else in `sidecar.wire.views.english`."""

    rule: str | None
    code: str
    figures: Json


def why(rule: str | None, code: str, /, **figures: Any) -> Why:
    return Why(rule, code, figures)


class Fact(NamedTuple):
    """Sets one key of one slot of the state; a value of None clears it."""

    slot: str
    key: str
    value: Any
    why: Why | None = None


TOLD = frozenset({"note", "notice", "warning"})
"""Slots whose facts only say something: to the log, in an effect, or in a warning."""

INPUTS = frozenset({"answer", "aside"})
"""Slots whose facts are what an action is re-run against: its answers, and what was done while it waited."""


class RefusalError(Exception):
    """A request that cannot be done. Nothing of it is kept."""

    def __init__(self, code: str, reason: Why, path: str | None = None) -> None:
        super().__init__(code, reason)
        self.code, self.why, self.path = code, reason, path


def not_allowed(reason: Why) -> RefusalError:
    return RefusalError("not_allowed", reason)
