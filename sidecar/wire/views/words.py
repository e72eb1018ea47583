"""Puts a reason into words for one viewer."""

from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from typing import Any

from sidecar.board.space import tidy
from sidecar.engine.actions.overrides import OVERRIDES
from sidecar.engine.history.facts import Json, Why, key_for
from sidecar.engine.history.reasons import STORED_WORDS, Wording, parts
from sidecar.engine.play.catalog import Catalog, spoken
from sidecar.wire.views.english import PHRASES
from sidecar.wire.views.english.play import BRIEFS
from sidecar.wire.views.english.terms import AN_ATTACK, AND, COUNTS, NOTHING, SOMETHING, UNSEEN, WITHHELD, WORDS
from sidecar.wire.views.viewer import Viewer

MOST_REMEMBERED = 64
FELT = frozenset(
    f"attack.{event}"
    for event in (
        "declared",
        "hits",
        "damages",
        "misses",
        "shoves",
        "shove_fails",
        "grapples",
        "grapple_fails",
        "cancelled",
    )
)
Vocabulary = Mapping[str, Mapping[str, str]]


class _SecretError(Exception):
    pass


def say_or_omit(
    reason: Sequence[Any], viewer: Viewer, parties: Collection[Any] = (), subject: str | None = None
) -> str | None:
    """None if it names somebody unknown to the viewer, unless that is one of the `parties` to their own affair."""
    if viewer.is_gm and viewer.revision is None:
        return _remembered(viewer, reason, lambda: _Speech(viewer, ()).reason(reason, None))
    try:
        return _Speech(viewer, parties).reason(reason, subject)
    except _SecretError:
        return None


def _remembered(viewer: Viewer, what: Sequence[Any], speak: Callable[[], str]) -> str:
    """A fight says the same things round after round, and for the GM only a new name changes the words."""
    said, key = viewer.chronicle.said, key_for(what)
    if key not in said:
        if len(said) >= MOST_REMEMBERED:
            said.clear()
        said[key] = speak()
    return said[key]


def say(reason: Sequence[Any], viewer: Viewer, parties: Collection[Any] = ()) -> str:
    """For where there must be a reason."""
    return say_or_omit(reason, viewer, parties) or WITHHELD


def say_as_felt(reason: Why, viewer: Viewer) -> str | None:
    """What one unknown to them does to a player's own creature."""
    own, figures = viewer.catalog.reasons.get(reason.code), reason.figures
    if not ((own.felt if own else reason.code in FELT) and viewer.owns(figures["who" if own else "target"])):
        return None
    with suppress(_SecretError):
        return _Speech(viewer, [figures["attacker"]], SOMETHING).reason(
            (*reason[:2], figures | {"cause": "action"}), None
        )
    return None


def say_briefly(reason: Why, viewer: Viewer) -> str | None:
    """None if it has no place in the record, or if the viewer would not be told its line of the log."""
    own = viewer.catalog.reasons.get(reason.code)
    phrase, words = (own.brief, own.words) if own else (BRIEFS.get(reason.code), WORDS)
    if phrase is None or say_or_omit(reason, viewer) is None:
        return None
    said = fill(phrase, reason.figures, words, viewer, ())
    return None if said == WITHHELD else said


def fill(phrase: str, figures: Json, words: Vocabulary, viewer: Viewer, parties: Collection[Any]) -> str:
    """A title, help or label. A newer version of its pack may want a figure that was not stored."""
    try:
        return _Speech(viewer, parties).phrase(phrase, figures, words, None)
    except (_SecretError, KeyError):
        return WITHHELD


def wording_of(code: str, catalog: Catalog) -> tuple[Wording, Vocabulary]:
    if (own := catalog.reasons.get(code)) is not None:
        return own.wording, own.words
    # A later release may have stored a code that this one has no words for.
    return PHRASES.get(code) or Wording(code), WORDS


class _Speech:
    __slots__ = ("parties", "unseen", "viewer")

    def __init__(self, viewer: Viewer, parties: Collection[Any], unseen: str = UNSEEN) -> None:
        self.viewer, self.parties, self.unseen = viewer, parties, unseen

    def reason(self, reason: Sequence[Any], subject: str | None) -> str:
        _, code, figures = reason
        viewer, (wording, words) = self.viewer, wording_of(code, self.viewer.catalog)
        if STORED_WORDS in figures:
            wording = Wording(*figures[STORED_WORDS])
            self._check_for_ids(figures)
        phrase = wording.phrase
        if not viewer.is_gm:
            subject = figures.get("who") or figures.get("attacker") or subject
            if wording.for_players is not None:
                phrase = wording.for_players
            elif wording.without_figures is not None and not viewer.has_figures(subject):
                phrase = wording.without_figures
            if not phrase:
                raise _SecretError
        return self.phrase(phrase, figures, words, subject)

    def phrase(self, phrase: str, figures: Json, words: Vocabulary, subject: str | None) -> str:
        said = ""
        for text, name, kind in parts(phrase):
            if text.startswith("'s ") and said.endswith("s"):
                text = "'" + text[2:]
            if name is None:
                said += text
            elif kind == "creature":
                said += text + self._name(figures[name])
            elif not kind:
                said += text + _plain(figures[name], words.get(name))
            else:
                said += text + self._figure(kind, name, figures, subject)
        return said

    def _figure(self, kind: str, name: str, figures: Json, subject: str | None) -> str:
        value = figures.get(name)
        match kind:
            case "unsaid":
                # Lines from before this figure was stored do not have it.
                return "" if value is None else self._name(value)[:0]
            case "reason":
                return self.reason(figures[name], subject)
            case "square":
                return f"({figures[name][0]}, {figures[name][1]})"
            case "signed":
                return f"{value:+}"
            case "creatures":
                return series([self._name(id) for id in figures[name]])
            case "counts":
                counts = enumerate((self._name(id), weight) for id, weight in figures[name])
                # "Goblin 2 1" would read as one number.
                return series(
                    [COUNTS[i > 0 and not who[-1:].isdigit()].format(name=who, weight=n) for i, (who, n) in counts]
                )
            case "edge":
                roll = figures["roll"]
                return AND.join([f"{value:+}"] * bool(value or roll == "normal") + [roll] * (roll != "normal"))
            case "cause" if value == "action":
                return ""
        named = value if isinstance(value, list) else [figures[name]]
        return series([_declared(kind, one, self.viewer.catalog) for one in named])

    def _name(self, id: str) -> str:
        if self.viewer.knows(id):
            return self.viewer.name(id)
        if id in self.parties:
            return self.unseen
        raise _SecretError

    def _check_for_ids(self, figures: Json) -> None:
        """An author may have passed a creature's id as plain text."""
        for value in () if self.viewer.is_gm else figures.values():
            if type(value) is str and value not in self.parties and self.viewer.is_secret(value):
                raise _SecretError


def _declared(kind: str, name: str, catalog: Catalog) -> str:
    """What its pack calls a stance, question, state or feature; with the pack gone, its bare name."""
    if kind in ("does", "doing") and name in catalog.stances:
        return str(getattr(catalog.stances[name], kind))
    if kind in ("question", "cause"):
        question = catalog.questions.get(name)
        called = AN_ATTACK if name == "attack" else question.name if question else f"the {spoken(name)}"
        return called if kind == "question" else f" ({called.removeprefix('the ')})"
    if kind == "override":
        act = OVERRIDES.get(name) or catalog.overrides.get(name)
        return act.label if act else name
    if kind == "state" and name in catalog.states:
        return str(catalog.states[name].about)
    if kind == "feature":
        return next((pack.features[name].title for pack in catalog.packs.values() if name in pack.features), name)
    return f"takes the stance {name}" if kind == "does" else spoken(name) if kind == "rule" else name


def _plain(value: Any, words: Mapping[str, str] | None) -> str:
    if isinstance(value, str):
        return words.get(value, value) if words else value
    if isinstance(value, list):
        return series([_plain(item, words) for item in value])
    if isinstance(value, dict):
        # A null beside other figures only says that it follows from them, as a width does from a size.
        given = {key: item for key, item in value.items() if item is not None or not words} or value
        return ", ".join(_named(key, item, words) for key, item in given.items()) or NOTHING
    if isinstance(value, bool):
        return str(value).lower()
    return NOTHING if value is None else str(tidy(value))


def _named(key: str, item: Any, words: Mapping[str, str] | None) -> str:
    name = _plain(key, words)
    if isinstance(item, bool):
        return name if item else f"not {name}"
    # A sheet's figures are read out as the others are, and a picture cannot be.
    if isinstance(item, dict) and words:
        return _plain(item, words)
    return name if key == "portrait" else f"{name} {_plain(item, words)}"


def series(items: list[str], joint: str = AND) -> str:
    return joint.join([", ".join(items[:-1]), items[-1]] if len(items) > 1 else items) or NOTHING
