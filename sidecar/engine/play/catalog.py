"""The packs that are installed, and those of them that one encounter plays by."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from sidecar.engine.history.facts import Json, Why
from sidecar.engine.play.arena import Arena
from sidecar.engine.play.contents import SYSTEMS, Contents
from sidecar.engine.play.fields import Setting

DEFAULT_TIMEOUT = 30
NOT_PACKS = ("system", "timeout", "preset", "gm")
EVEN_PAUSED = ("to_hit", "stride", "damage")
"""The moments that only measure or count, and so need not stop when the GM pauses the rules."""
Hooks = defaultdict[str, list[tuple[Contents, Callable[..., Any]]]]


def spoken(name: str) -> str:
    """A name from the wire, as the log calls it."""
    words = name.replace("_", " ").replace("-", " ").capitalize().split(" ")
    return " ".join(word.upper() if word.lower() in ("dc", "gm", "ac") else word for word in words)


def _in_order(packs: Sequence[Contents]) -> list[Contents]:
    """As given, but for what each says that it comes after or before."""
    ordered: list[Contents] = []

    def place(pack: Contents, waiting: tuple[str, ...]) -> None:
        if pack.name in waiting:
            raise ValueError(f"the packs {', '.join(waiting)} each want to come after another")
        if pack not in ordered:
            for other in packs:
                if other.name in pack.after or pack.name in other.before:
                    place(other, (*waiting, pack.name))
            ordered.append(pack)

    for pack in packs:
        place(pack, ())
    return ordered


class Catalog:
    """Raises ValueError if two packs claim one name. `problems` are those of packs that would not load."""

    def __init__(self, packs: Sequence[Contents], problems: Iterable[str] = ()) -> None:
        self.problems = list(problems)
        self.origin: tuple[Path, list[Path]] | None = None
        """The data folder and the files that its packs came from, so that another process can load them too."""
        self.packs = {pack.name: pack for pack in _in_order(packs)}
        if len(self.packs) < len(packs) or self.packs.keys() & NOT_PACKS:
            raise ValueError(f'the name "{packs[-1].name}" is taken')
        self.acts, self.overrides = self._gather("acts"), self._gather("overrides")
        self.stances, self.questions = self._gather("stances"), self._gather("questions")
        self.reasons, self.states, shown = self._gather("reasons"), self._gather("states"), self._gather("shown")
        self.shown_on = {
            on: {name: one for name, one in shown.items() if one.on == on} for on in ("token", "attack", "state")
        }
        if both := self.acts.keys() & self.stances.keys():
            raise ValueError(f'"{min(both)}" is both an act and a stance')
        self.labels = {key: label for pack in packs for key, label in pack.labels.items()}
        self.orders = {order: self.questions[order] for pack in self.packs.values() for order in pack.orders}
        self.effects = {slot: state for slot, state in self.states.items() if state.effect}

    def _gather(self, kind: str) -> dict[str, Any]:
        owners: dict[str, Contents] = {}
        for pack in self.packs.values():
            for name in getattr(pack, kind):
                if owners.setdefault(name, pack) is not pack:
                    raise ValueError(f'{owners[name].name} and {pack.name} both have "{name}" among their {kind}')
        return {name: getattr(pack, kind)[name] for name, pack in owners.items()}

    def conflict(self, pack: Contents, other: Contents) -> Why | None:
        """Why the two cannot be on together, if this one says so."""
        if other.name in pack.conflicts:
            return pack.conflicts[other.name]()
        if pack is not other and pack.no_map is not None and (other.needs_map or other.arena is not None):
            return pack.no_map(other=spoken(other.name))
        return None


class Rulebook:
    """`spec` is the rules as they were stored, which may be older than the packs, or name one that has gone."""

    def __init__(self, spec: Json, catalog: Catalog) -> None:
        self.system: str = spec.get("system", SYSTEMS[0])
        self.timeout: float = spec.get("timeout", DEFAULT_TIMEOUT)
        named = {name: given for name, given in spec.items() if given is not None and name not in NOT_PACKS}
        self.missing = {name: given for name, given in named.items() if name not in catalog.packs}
        self.chosen = [pack for pack in catalog.packs.values() if pack.on == "when chosen" and pack.name in named]
        self.arena = next((pack.arena for pack in self.chosen if pack.arena), Arena())
        self.packs = [pack for pack in catalog.packs.values() if pack in self.chosen or self._comes_too(pack, spec)]
        self.on = frozenset({"gm", *(pack.name for pack in self.packs)})
        self.settings: dict[Setting[Any], Any] = {}
        self.spec: Json = {"system": self.system, "timeout": self.timeout}
        """With every setting. A pack that is on unless switched off is here only if it has been changed."""
        for name, pack in catalog.packs.items():
            values = {key: setting.read(spec.get(name) or {}) for key, setting in pack.settings.items()}
            self.settings |= {pack.settings[key]: value for key, value in values.items()}
            if pack.on == "unless switched off" and spec.get(name, {}) is None:
                self.spec[name] = None
            elif pack in self.chosen or any(pack.settings[key].default != value for key, value in values.items()):
                self.spec[name] = values
        self._hooks: dict[tuple[bool, tuple[Contents, ...]], Hooks] = {}
        self.states = [state for pack in self.packs for state in pack.states.values()]
        self.features = [feature for pack in self.packs for feature in pack.features.values()]
        self.conditions = {name: one for pack in reversed(self.packs) for name, one in pack.conditions.items()}
        self.attack_fields = [(pack, one) for pack in self.packs for one in pack.shown.values() if one.on == "attack"]

    def hooks(self, running: bool, holders: Mapping[str, Collection[str]]) -> Hooks:
        """By moment, the rules that act now. `holders` says who has each feature."""
        awake = (pack for pack in self.packs if not pack.only_for_features or any(map(holders.get, pack.features)))
        key = running, tuple(awake)
        if key not in self._hooks:
            self._hooks[key] = defaultdict(list)
            for pack in key[1]:
                for moment, hook in pack.hooks:
                    if running or pack.on == "always" or moment in EVEN_PAUSED:
                        self._hooks[key][moment].append((pack, hook))
        return self._hooks[key]

    def _comes_too(self, pack: Contents, spec: Json) -> bool:
        fits = self.system in pack.systems and (self.arena.has_map or not pack.needs_map)
        return pack.on == "always" or (pack.on != "when chosen" and fits and spec.get(pack.name, {}) is not None)
