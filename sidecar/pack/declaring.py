"""How a pack declares what it has. docs/packs.md is the tutorial, and docs/pack-reference.md the reference."""

import re
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, Literal, TypeVar, cast, get_args, overload

from sidecar.board.creature import Creature
from sidecar.engine.history.facts import Json, not_allowed
from sidecar.engine.history.reasons import Reason, Wording, figures_of
from sidecar.engine.play.arena import Arena
from sidecar.engine.play.contents import (
    API,
    SYSTEMS,
    Act,
    Command,
    Condition,
    Contents,
    Ends,
    Offering,
    Shown,
    Stance,
    StanceUse,
)
from sidecar.engine.play.fields import LONGEST_TEXT, Field, Setting
from sidecar.engine.play.fight import Fight
from sidecar.engine.play.play import Run
from sidecar.engine.play.question import PARTIES, Check, Lapses, Question
from sidecar.engine.play.recorder import SwitchedOff
from sidecar.engine.play.state import Link, Links, State, Until
from sidecar.pack.features import Feature
from sidecar.pack.guard import Refusal, guarded, is_built_in, showable
from sidecar.pack.moments import Moment, Moments, only

T = TypeVar("T")
S = TypeVar("S", bound=State[Any])
Handler = TypeVar("Handler", bound=Callable[..., Any])
NAME = re.compile(r"[a-z][a-z0-9_-]{0,59}")
ENVELOPE = frozenset({"type", "id", "encounter", "as", "action", "op", "revision", "play", "me"})


def _name(name: str) -> str:
    if not isinstance(name, str) or not NAME.fullmatch(name):
        raise ValueError(f"{name!r:.70} must be lower-case letters, digits, - and _, beginning with a letter")
    return name


def _one_of(value: Any, allowed: Sequence[Any], what: str) -> None:
    if value not in allowed:
        raise ValueError(f"{what} cannot be {value!r:.60}; choose from {', '.join(map(repr, allowed))}")


def _many(names: Iterable[str]) -> tuple[str, ...]:
    """`("advance")`, with its comma forgotten, is one name and not seven."""
    return (names,) if isinstance(names, str) else tuple(names)


def _keep(table: dict[str, T], name: str, item: T) -> T:
    if table.setdefault(name, item) is not item:
        raise ValueError(f'"{name}" is declared twice')
    return item


class Pack(Contents, Moments):
    def __init__(
        self,
        name: str,
        *,
        title: str,
        about: str = "",
        author: str = "",
        api: int = API,
        standard: bool = False,
        systems: Iterable[str] = SYSTEMS,
        after: Iterable[str] = (),
        before: Iterable[str] = (),
        needs_map: bool = False,
        explains_melee: bool = False,
        for_flanking: Callable[[Fight], bool] | None = None,
        only_for_features: bool = False,
        hidden_too: bool = False,
        unprefixed: bool = False,
    ) -> None:
        """A `standard` pack is on in its `systems` unless it is switched off. `unprefixed` is for built-in packs.

        With `only_for_features`, its hooks rest while nobody on the board has one of its features. With
        `hidden_too`, they also hear of an attack by a hidden creature, which house rules pass over.
        """
        if api != API:
            raise ValueError(f"it was written for interface {api!r}, and this sidecar has {API}; upgrade melee-sidecar")
        for system in _many(systems):
            _one_of(system, SYSTEMS, "a system")
        on: Any = "unless switched off" if standard else "when chosen"
        order = _many(systems), on, _many(after), _many(before)
        Contents.__init__(self, _name(name), title, about, author, *order, needs_map, explains_melee, unprefixed)
        self.only_for_features, self.hidden_too = only_for_features, hidden_too
        self.for_flanking = for_flanking and guarded(self, for_flanking, "look")
        caller = sys._getframe(1)
        if not is_built_in(caller.f_globals.get("__name__")):
            self.source = Path(caller.f_code.co_filename)
            if unprefixed:
                raise ValueError("only a built-in pack may be unprefixed")

    def _own(self, name: str) -> str:
        return name if self.unprefixed else f"{self.name}.{_name(name)}"

    def add_hook(
        self, moment: Moment[Any], hook: Callable[..., Any], holds: Callable[[Any], bool] | None = None
    ) -> None:
        hook = guarded(self, hook, moment.name)
        for when in filter(None, (moment.when, holds)):
            hook = only(hook, moment.name, when)
        self.hooks.append((moment.name, hook))

    # Words

    def reason(
        self,
        name: str,
        phrase: str,
        *,
        without_figures: str | None = None,
        for_players: str | None = None,
        by_gm: bool = False,
        brief: str | bool = False,
        felt: bool = False,
    ) -> Reason:
        """With `brief`, it is in the record, which a tabletop puts in its chat: in those words, or if True its own."""
        short = phrase if brief is True else brief or None
        wording = Wording(phrase, without_figures, for_players)
        reason = Reason(
            "gm" if by_gm else self.name, self._own(name), wording, self.vocabulary, self.source is not None, short
        )
        reason.felt = felt
        return _keep(self.reasons, reason.code, reason)

    def words(self, **by_figure: Mapping[str, str]) -> None:
        """How the values of a figure of that name are read out, in all of the pack's phrases."""
        self.vocabulary.update(by_figure)

    # Settings and state

    @overload
    def setting(
        self, name: str, about: str, default: None, *, least: float = 0, most: float = 100
    ) -> Setting[int | None]: ...
    @overload
    def setting(
        self, name: str, about: str, default: T, *, choices: Sequence[str] = (), least: float = 0, most: float = 100
    ) -> Setting[T]: ...
    def setting(
        self,
        name: str,
        about: str,
        default: Any,
        *,
        choices: Sequence[str] = (),
        least: float = 0,
        most: float = 100,
    ) -> Setting[Any]:
        """Its kind is its default's. A default of None stands for a whole number that may be left blank."""
        kind = tuple(choices) or (int if default is None else type(default))
        if choices:
            _one_of(default, choices, "the default")
        field = Field(about, kind, null=default is None, least=least, most=most)
        return _keep(self.settings, _name(name), Setting(self.name, name, field, default))

    @overload
    def state(self, name: str, kind: type[T], about: str = "", *, until: Until = "changed") -> State[T]: ...
    @overload
    def state(self, name: str, kind: type[T], about: str = "", *, until: Until = "changed", default: T) -> State[T]: ...
    def state(
        self, name: str, kind: type[T], about: str = "", *, until: Until = "changed", default: Any = ...
    ) -> State[T]:
        """`about` finishes the sentence "Switching the pack off drops…"."""
        _one_of(kind, (bool, int, float, str, list, dict, object), "a state's kind")
        blank = (None if kind is object else kind()) if default is ... else default
        return self._state(State[T](self._own(name), about or name, until, kind, blank))

    def link(self, name: str, about: str = "", *, until: Until = "changed") -> Link:
        return self._state(Link(self._own(name), about or name, until))

    def links(self, name: str, about: str = "", *, until: Until = "changed") -> Links:
        return self._state(Links(self._own(name), about or name, until))

    def _state(self, state: S) -> S:
        _one_of(state.until, get_args(Until), "until")
        _keep(self.states, state.slot, cast(State[Any], state))
        return state

    # What a creature has and does

    def feature(
        self,
        name: str,
        title: str,
        about: str = "",
        *,
        sees_invisible: bool = False,
        passes_over: Iterable[str] = (),
        sheet_names: Iterable[str] = (),
        edition: Literal["2014", "2024"] | None = None,
    ) -> Feature:
        """A tabletop gives it to a creature whose sheet has a feat of one of those English names, and that edition."""
        _one_of(edition, (None, "2014", "2024"), "edition")
        names = tuple(_many(sheet_names))
        if not all(isinstance(one, str) and 0 < len(one.strip()) <= LONGEST_TEXT for one in names):
            raise ValueError(f"a name on a sheet is text of 1 to {LONGEST_TEXT} characters")
        ground = frozenset(_many(passes_over))
        for kind in ground:
            _one_of(kind, ("difficult", "nonmagical", "hazard", "drop"), "what it passes over")
        _keep(
            self.features, _name(name), Offering(name, title, about, self.name, sees_invisible, ground, names, edition)
        )
        return Feature(self, name)

    def tag(self, name: str, title: str, about: str = "") -> str:
        """Test for it with `TAG in attack.tags`."""
        return _keep(self.tags, _name(name), Offering(name, title, about, self.name)).name

    def condition(
        self,
        name: str,
        title: str,
        about: str = "",
        *,
        source: Literal["optional", "needed"] | None = None,
        until: Ends | None = None,
        harmless: bool = False,
    ) -> str:
        """Says that this pack plays it, or that it is `harmless`: it has no bearing on whether an attack is made."""
        _one_of(source, (None, "optional", "needed"), "source")
        _one_of(until, (None, *get_args(Ends)), "until")
        if not isinstance(name, str) or not 0 < len(name) <= LONGEST_TEXT:
            raise ValueError(f"a condition's name is text of 1 to {LONGEST_TEXT} characters, not {name!r:.60}")
        return _keep(self.conditions, name, Condition(name, title, about, self.name, source, harmless, until)).name

    def stance(
        self,
        name: str,
        label: str,
        *,
        does: str,
        doing: str,
        hint: str = "",
        until: Literal["turn ends", "its next turn"] = "its next turn",
        instead_of: Stance | None = None,
    ) -> Stance:
        """`does` and `doing` are for the log: "Ada dodges", "Ada is no longer dodging". With a hint, tokens list it."""
        _one_of(until, ("turn ends", "its next turn"), "until")
        stance = _keep(self.stances, _name(name), Stance(name, label, does, doing, until, instead_of))
        if hint:
            self.uses(stance, hint)
        return stance

    def uses(self, stance: Stance, hint: str, systems: Iterable[str] = SYSTEMS) -> None:
        """Has tokens list that stance while this pack is on."""
        self.stance_uses.append(StanceUse(stance, hint, _many(systems)))

    def act(
        self,
        name: str,
        label: str,
        hint: str = "",
        *,
        fields: Mapping[str, Field] | None = None,
        when: Callable[[Fight, Creature], bool] | None = None,
        moves_on: bool = False,
        even_off: bool = False,
    ) -> Callable[[Handler], Handler]:
        """Decorates `(play, me, **fields)`. With `moves_on` it first settles what is open, as a walk does."""
        act = Act(name, label, hint, Command(_nothing, moves_on), fields or {}, self.name, even_off=even_off)
        act.when = when and guarded(self, when, "look")
        return self._command(self.acts, act, has_actor=True)

    def override(
        self,
        name: str,
        label: str,
        hint: str = "",
        *,
        fields: Mapping[str, Field] | None = None,
        either: bool = False,
        for_roll: bool = False,
    ) -> Callable[[Handler], Handler]:
        """Decorates `(play, **fields)`, for the GM alone. With `either` it takes exactly one of its fields.

        One that is `for_roll` rules on an open roll, and so is not listed among a creature's rulings.
        """
        act = Act(name, label, hint, Command(_nothing), fields or {}, self.name, either=either, for_roll=for_roll)
        return self._command(self.overrides, act, has_actor=False)

    def _command(self, table: dict[str, Act], act: Act, has_actor: bool) -> Callable[[Handler], Handler]:
        for name, field in act.fields.items():
            if name in ENVELOPE or (has_actor and name == "token") or not name.isidentifier():
                raise ValueError(f'a field cannot be called "{name}"')
            if not isinstance(field, Field) or isinstance(field.kind, dict):
                raise TypeError(f'the field "{name}" must be a Field of bool, int, float, str, Creature or words')

        def register(handler: Handler) -> Handler:
            safe = guarded(self, handler, "command")

            def run(play: Run, request: Json) -> None:
                actor = [play.creature(request["token"])] if has_actor else []
                given = {name: _given(play, field, request.get(name)) for name, field in act.fields.items()}
                outer, play.rule = play.rule, self.name
                try:
                    with suppress(SwitchedOff):
                        safe(play, *actor, **given)
                except Refusal as refusal:
                    raise not_allowed(refusal.why) from None
                finally:
                    play.rule = outer
                play.announce_upsets()

            _keep(table, _name(act.name), replace(act, command=act.command._replace(run=run)))
            return handler

        return register

    # Questions

    def question(
        self,
        kind: str,
        name: str,
        *,
        title: str,
        help: str,
        labels: Mapping[str, str] | None = None,
        checks: Sequence[Check] = (),
        details: Mapping[str, Field] | None = None,
        follows: Question | None = None,
        lapses: Lapses = "for its owner",
        topples: bool = False,
        systems: Iterable[str] = SYSTEMS,
    ) -> Question:
        """`name` is for the log: "Ada declines the Slip".

        It has a standing order, which clients offer in its `systems`, unless it `follows` another's.
        """
        _one_of(lapses, ("for anyone", "for its owner", "for the GM"), "lapses")
        if kind == "attack":
            raise ValueError('a question cannot be called "attack"')
        figures_of("".join([title, help, *(labels or {}).values()]))
        order, known = follows.order if follows else kind, PARTIES | dict(details or {})
        question = Question(
            self.name,
            _name(kind),
            name,
            title,
            help,
            labels or {},
            order,
            lapses,
            known,
            checks,
            self.vocabulary,
            topples,
        )
        question.systems = _many(systems)
        return self.keep_question(question)

    def asks(self, question: Question) -> None:
        """Says that this pack raises another's question, so that clients offer its standing order."""
        self.also_asks.append(question.order)

    def option(self, question: Question, id: str, label: str) -> str:
        """Names an option that this pack adds to another's question."""
        figures_of(label)
        self.labels[question.kind, _name(id)] = label
        return id

    # What clients are shown

    def shows(
        self,
        name: str,
        on: Literal["token", "attack", "state"],
        field: Field,
        *,
        private: bool | Literal["to its side"] = False,
        blank: Any = ...,
    ) -> Callable[[Handler], Handler]:
        """Decorates `(fight, attack)` for an attack, and otherwise `(fight)`. For tokens, that gives a dict."""
        _one_of(on, ("token", "attack", "state"), "what it is shown on")

        def register(read: Handler) -> Handler:
            safe = guarded(self, read, "look", field.stored if on == "attack" else partial(showable, on == "token"))
            shown = Shown(self._own(name), on, field, safe, self.name, private, blank)
            _keep(self.shown, shown.name, shown)
            return read

        return register

    def effect(self, state: State[Any], field: str) -> None:
        """Each change of it that has a reason is an effect, named for the state, with the new value in `field`."""
        if field in ("kind", "token", "rule", "reason", "link") or isinstance(state, Links):
            raise ValueError("an effect is of a state or a single link, and its field needs a name of its own")
        state.effect = field

    def replaces(self, other: str, reason: Reason) -> None:
        """The two cannot be on together."""
        self.conflicts[other] = reason

    def plays_in(self, arena: Arena, no_map: Reason) -> None:
        """In place of the map. The reason says why it does not go with the `{other}` pack, which needs one."""
        for name in ("reaches", "next_to", "near", "targets", "out_of_reach", "push"):
            setattr(arena, name, guarded(self, getattr(arena, name), "look"))
        self.arena, self.no_map = arena, no_map


def _nothing(play: Run, request: Json) -> None:
    """Stands in until the decorator has its function."""


def _given(play: Run, field: Field, value: Any) -> Any:
    if value is None or field.kind not in (Creature, int):
        return value
    read = play.creature if field.kind is Creature else int
    return [read(one) for one in value] if field.many else read(value)
