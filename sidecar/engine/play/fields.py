"""The values that a pack takes from the wire, or gives to it."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, Generic, TypeVar

from sidecar.board.creature import Creature
from sidecar.engine.history.facts import Json
from sidecar.engine.history.ledger import OverLedger
from sidecar.engine.history.reasons import as_stored, id_of

T = TypeVar("T")
TYPES: dict[type, str] = {bool: "boolean", int: "integer", float: "number", str: "string", Creature: "string"}
LONGEST_TEXT = 200


@dataclass(frozen=True)
class Field:
    """`kind` is bool, int, float, str or Creature; or the words allowed; or, for what is only shown, a JSON Schema."""

    about: str
    kind: type | Sequence[str] | Json
    _: KW_ONLY
    label: str = ""
    """Beside its control in a form. By default, its name."""
    many: bool = False
    null: bool = False
    optional: bool = False
    """Whether a request may leave it out."""
    least: float = -1000
    most: float = 1000

    def __post_init__(self) -> None:
        words = isinstance(self.kind, list | tuple) and self.kind and all(type(word) is str for word in self.kind)
        if not (words or isinstance(self.kind, dict) or (isinstance(self.kind, type) and self.kind in TYPES)):
            raise TypeError(f"a field is bool, int, float, str, Creature or a list of words, not {self.kind!r:.60}")

    @property
    def choices(self) -> list[str] | None:
        return list(self.kind) if isinstance(self.kind, list | tuple) else None

    @property
    def type_name(self) -> str:
        """As a client is told it."""
        if isinstance(self.kind, dict):
            return "object"
        return "token" if self.kind is Creature else "string" if isinstance(self.kind, Sequence) else TYPES[self.kind]

    def schema(self, bounded: bool = True) -> Json:
        """What the sidecar sends is not `bounded`."""
        one: Json
        if isinstance(self.kind, dict):
            one = self.kind
        elif isinstance(self.kind, type):
            one = {"type": TYPES[self.kind]}
            if bounded and self.kind in (int, float):
                one |= {"minimum": self.least, "maximum": self.most}
            elif bounded and self.kind is not bool:
                one |= {"minLength": 1, "maxLength": LONGEST_TEXT}
        else:
            one = {"enum": self.choices}
        if self.many:
            one = {"type": "array", "items": one} | ({"maxItems": 100} if bounded else {})
        if self.null:
            one = one | ({"enum": [*one["enum"], None]} if "enum" in one else {"type": [one["type"], "null"]})
        return {"description": f"{self.about.rstrip('.')}."} | one

    def stored(self, value: Any) -> Any:
        if self.kind is not Creature or value is None:
            return as_stored(value)
        return [id_of(one) for one in value] if self.many else id_of(value)


class Setting(Generic[T]):
    """Read it as `SETTING[fight]`."""

    def __init__(self, rule: str, name: str, field: Field, default: T) -> None:
        self.rule, self.name, self.field, self.default = rule, name, field, default

    def __getitem__(self, fight: OverLedger) -> T:
        value: T = fight._state.pack_settings.get(self, self.default)
        return value

    def __bool__(self) -> bool:
        raise TypeError(f"read the setting {self.name} as SETTING[fight]")

    def read(self, given: Json) -> Any:
        """Its value among a pack's settings. One that a newer version of the pack does not allow gives the default."""
        value, field = given.get(self.name, self.default), self.field
        if field.kind in (int, float) and type(value) in (int, float) and field.least <= value <= field.most:
            return int(value) if field.kind is int else value
        fits = value in field.choices if field.choices else type(value) is field.kind and field.kind in (bool, str)
        return value if fits or (value is None and field.null) else self.default
