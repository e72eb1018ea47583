"""Turns whatever a pack from outside does wrong into one error that names its line."""

import traceback
from collections.abc import Callable
from pathlib import Path
from typing import Any

from sidecar.board.creature import Creature
from sidecar.board.effort import TooMuchEffortError
from sidecar.engine.history.facts import RefusalError, Why
from sidecar.engine.history.reasons import as_stored, checked, id_of
from sidecar.engine.play.contents import Contents, PackError
from sidecar.engine.play.recorder import MUST_NOT_ASK

LONGEST_PROBLEM = 300
RETURNS: dict[str, tuple[Any, str]] = {
    "speed": (int | float, "a speed"),
    "attacks_a_round": (int, "a whole number"),
    "to_hit": (int, "a whole number"),
    **dict.fromkeys(("harmless", "truce", "barrier", "reaction", "flight"), (Why | None, "a reason or None")),
    "sharing": (bool, "True or False"),
    "look": (object, ""),
}
trail: list[str] | None = None
"""While `check-pack` listens, where each function of a pack that has run begins."""


class Refusal(Exception):
    """An act or override raises it when it cannot be done. Nothing of the request is kept."""

    def __init__(self, reason: Why) -> None:
        super().__init__("only an act or an override can be refused; elsewhere, warn")
        self.why = checked(reason)


def showable(by_creature: bool, value: Any) -> None:
    """Raises unless the wire can put it into each viewer's words."""
    if by_creature:
        value = [[id_of(creature), one] for creature, one in value.items()]
    if isinstance(value, dict):
        as_stored(dict.fromkeys(value))
        value = list(value.values())
    if isinstance(value, list):
        for item in value:
            showable(False, item)
    elif not isinstance(value, Creature | Why):
        as_stored(value)


def is_built_in(module: str | None) -> bool:
    return (module or "").startswith("sidecar.")


def _where(file: str, line: int | None) -> str:
    path = Path(file)
    return f"{path.parent.name + '/' if path.stem == '__init__' else ''}{path.name}, line {line}"


def fault_in(rule: str, error: BaseException, file: str, line: int | None = None) -> PackError:
    """It names the innermost line in the pack's own file, or its folder if it is a package."""
    home = Path(file).parent if (Path(file).parent / "__init__.py").is_file() else Path(file)
    places = [(frame.filename, frame.lineno) for frame in traceback.extract_tb(error.__traceback__)]
    problem = str(error)
    if isinstance(error, SyntaxError):
        places, problem = [*places, (error.filename or file, error.lineno)], error.msg
    own = [place for place in places if Path(place[0]).is_relative_to(home)] or [(file, line)]
    where = _where(*own[-1]) if own[-1][1] else Path(file).name
    text = f"{type(error).__name__}: {problem}".removesuffix(": ")[:LONGEST_PROBLEM]
    return PackError(rule, where, " ".join(text.encode(errors="replace").decode().split()))


def guarded(
    pack: Contents, work: Callable[..., Any], moment: str, check: Callable[[Any], Any] | None = None
) -> Callable[..., Any]:
    """The built-in packs run bare: a bug in one is the sidecar's own."""
    code = getattr(work, "__code__", None)
    if code is None:
        raise TypeError(f"this takes a function, not {work!r:.60}")
    if is_built_in(work.__module__):
        return work
    wanted, in_words = RETURNS.get(moment, (None, "nothing"))
    start = _where(code.co_filename, code.co_firstlineno)
    pack.functions.add(start)

    def safely(first: Any, *rest: Any, **fields: Any) -> Any:
        if trail is not None:
            trail.append(start)
        silenced = moment in MUST_NOT_ASK and first.may_ask
        try:
            if silenced:
                first.may_ask = False
            result = work(first, *rest, **fields)
            if not (result is None if wanted is None else isinstance(result, wanted)):
                raise TypeError(f"{work.__name__} must return {in_words}, not {result!r:.60}")
            if check is not None:
                check(result)
            return result
        except (PackError, RefusalError, TooMuchEffortError):
            raise
        except (Exception, SystemExit) as error:
            if isinstance(error, Refusal) and moment == "command":
                raise
            raise fault_in(pack.name, error, code.co_filename, code.co_firstlineno) from error
        finally:
            if silenced:
                first.may_ask = True

    return safely
