"""Puts a reason into words for one viewer."""

from collections.abc import Sequence
from functools import cache
from string import Formatter
from typing import Any

from sidecar.board.space import tidy
from sidecar.engine.facts import Json
from sidecar.wire.english import AND, COUNTS, FOR_PLAYERS, NOTHING, PHRASES, UNSEEN, WITHHELD, WITHOUT_FIGURES, WORDS
from sidecar.wire.viewer import Viewer

NAMES = frozenset({"who", "attacker", "target", "ally", "mount"})
REASONS = frozenset({"because", "what", "basis"})


class _SecretError(Exception):
    pass


@cache
def _parts(phrase: str) -> list[tuple[str, str | None]]:
    return [(text, figure) for text, figure, _, _ in Formatter().parse(phrase)]


def say(reason: Sequence[Any], viewer: Viewer) -> str:
    """For where there must be a reason: what the viewer may not know is talked round."""
    try:
        return _render(reason, viewer, strict=False)
    except _SecretError:
        return WITHHELD


def say_or_omit(reason: Sequence[Any], viewer: Viewer) -> str | None:
    try:
        return _render(reason, viewer, strict=True)
    except _SecretError:
        return None


def _render(reason: Sequence[Any], viewer: Viewer, strict: bool) -> str:
    _, code, figures = reason
    # A later release may have stored a code that this one has no words for.
    phrase: str | None = PHRASES.get(code, code)
    if not viewer.is_gm and code in FOR_PLAYERS:
        phrase = FOR_PLAYERS[code]
    elif code in WITHOUT_FIGURES and not viewer.has_figures(figures.get("who", figures.get("attacker"))):
        phrase = WITHOUT_FIGURES[code]
    if phrase is None:
        raise _SecretError
    if strict and not viewer.is_gm and any(figures.get(name) and not viewer.knows(figures[name]) for name in NAMES):
        raise _SecretError
    return "".join([text + _figure(name, figures, viewer, strict) if name else text for text, name in _parts(phrase)])


def _figure(name: str, figures: Json, viewer: Viewer, strict: bool) -> str:
    if name == "edge":
        parts = [f"{figures['bonus']:+}"] if figures["bonus"] or figures["roll"] == "normal" else []
        return AND.join(parts + [figures["roll"]] * (figures["roll"] != "normal"))
    value = figures[name]
    if name in NAMES:
        return _name(value, viewer)
    if name in REASONS:
        return _render(value, viewer, strict)
    if name == "to":
        return f"({value[0]}, {value[1]})"
    if name == "bonus":
        return f"{value:+}"
    if name == "counts":
        return _series([COUNTS[i > 0].format(name=_name(id, viewer), weight=n) for i, (id, n) in enumerate(value)])
    return _plain(value, WORDS.get(name, {}))


def _name(id: str, viewer: Viewer) -> str:
    return viewer.name(id) if viewer.knows(id) else UNSEEN


def _plain(value: Any, words: dict[str, str]) -> str:
    if isinstance(value, str):
        return words.get(value, value)
    if isinstance(value, list):
        return _series([_plain(item, words) for item in value])
    if isinstance(value, dict):
        return ", ".join(f"{key} {_plain(item, words)}" for key, item in value.items()) or NOTHING
    if isinstance(value, bool):
        return str(value).lower()
    return NOTHING if value is None else str(tidy(value))


def _series(items: list[str]) -> str:
    return AND.join([", ".join(items[:-1]), items[-1]] if len(items) > 1 else items) or NOTHING
