"""A pack's reasons: a code, its words, and figures whose kinds say who may read them."""

import math
from collections.abc import Callable, Mapping
from functools import cache
from string import Formatter
from typing import Any, NamedTuple

import orjson

from sidecar.board.creature import Creature
from sidecar.engine.history.facts import Why

STORED_WORDS = "~"
"""The figure in which a reason from outside carries its own words, so that the log outlives the pack."""


class Wording(NamedTuple):
    """An empty variant says nothing at all, and None leaves the phrase as it is."""

    phrase: str
    without_figures: str | None = None
    """For a player who may not have the figures of its `who`, or else its `attacker`."""
    for_players: str | None = None


@cache
def parts(phrase: str) -> list[tuple[str, str | None, str]]:
    """Each stretch of text, with the name and kind of the figure after it."""
    return [(text, name, kind or "") for text, name, kind, _ in Formatter().parse(phrase)]


def figures_of(phrase: str) -> dict[str, str]:
    figures: dict[str, str] = {}
    for _, name, kind in parts(phrase):
        if name is not None:
            if not name.isidentifier() or kind not in KINDS:
                kinds = ", ".join(filter(None, KINDS))
                raise ValueError(f'"{phrase}": a figure is {{name}} or {{name:kind}}, where kind is one of {kinds}')
            if figures.setdefault(name, kind) != kind:
                raise ValueError(f'"{phrase}": the figure "{name}" must have the same kind each time')
    return figures


def as_stored(value: Any) -> Any:
    """What the journal would give back, so that nothing differs after a restart."""
    kind = type(value)
    if kind is str or kind is bool or value is None or (kind is int and -(2**53) < value < 2**53):
        return value
    if kind is float and not math.isfinite(value):
        raise ValueError(f"{value} cannot be stored")
    if isinstance(value, list | tuple):
        return [as_stored(item) for item in value]
    if isinstance(value, dict) and all(type(key) is str for key in value):
        return {key: as_stored(item) for key, item in value.items()}
    if isinstance(value, Creature):
        raise TypeError("a creature goes in a {name:creature} figure, a link or a Creature field, to be kept secret")
    if kind is float:
        return value
    raise TypeError(f"{value!r:.60} cannot be stored: use text, numbers, lists, and dicts with text for keys")


def id_of(creature: Creature) -> str:
    if not isinstance(creature, Creature):
        raise TypeError(f"this takes a creature, not {creature!r:.60}")
    return creature.id


def checked(reason: Why) -> Why:
    if not isinstance(reason, Why):
        raise TypeError(f"this takes a reason with its figures, as in REASON(who=creature), not {reason!r:.60}")
    return reason


KINDS: Mapping[str, Callable[[Any], Any]] = {
    "": as_stored,
    "creature": id_of,
    "unsaid": id_of,
    "creatures": lambda creatures: [id_of(one) for one in creatures],
    "counts": lambda counts: [[id_of(one), as_stored(count)] for one, count in counts],
    "reason": lambda reason: list(checked(reason)),
    "signed": lambda number: as_stored(number + 0),
    "square": lambda at: [at[0] + 0, at[1] + 0],
}
"""How each kind of figure is stored. `sidecar.wire.views.words` says how each is read out."""


class Reason:
    """Call it with its figures to get the `Why` that a verb takes."""

    felt = False
    """Whether the players of its `who` read it even when its `attacker` is unknown to them."""

    def __init__(
        self,
        rule: str,
        code: str,
        wording: Wording,
        words: Mapping[str, Mapping[str, str]],
        from_outside: bool,
        brief: str | None = None,
    ) -> None:
        self.rule, self.code, self.wording, self.words = rule, code, wording, words
        self.kinds = figures_of(wording.phrase)
        self.brief = brief
        for variant in filter(None, (*wording[1:], brief)):
            if not figures_of(variant).items() <= self.kinds.items():
                raise ValueError(f'"{variant}" may use only the figures of "{wording.phrase}"')
        self._store = {name: KINDS[kind] for name, kind in self.kinds.items()}
        self.from_outside = from_outside

    def __call__(self, **figures: Any) -> Why:
        if figures.keys() != self._store.keys():
            raise TypeError(f"the reason {self.code} takes the figures {list(self._store)}, not {list(figures)}")
        for name, store in self._store.items():
            value = figures[name]
            figures[name] = value.id if type(value) is Creature and store is id_of else store(value)
        if self.from_outside:
            figures[STORED_WORDS] = list(self.wording)
            orjson.dumps(figures)
        return Why(self.rule, self.code, figures)

    def __repr__(self) -> str:
        return f"<reason {self.code}, without its figures>"
