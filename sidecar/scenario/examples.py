"""The scenarios that ship with the package."""

from functools import cache

from sidecar.files import EXAMPLES
from sidecar.scenario.reading import Scenario, read_scenario
from sidecar.scenario.spelling import fold
from sidecar.wire.errors import RequestError
from sidecar.wire.requests.validation import quote, suggest


def example_names() -> list[str]:
    return sorted(path.stem for path in EXAMPLES.glob("*.yaml"))


def example(name: str) -> Scenario:
    if fold(name) not in example_names():
        raise RequestError("invalid", f"There is no example {quote(name)}{suggest(name, example_names())}", "/example")
    return _read(fold(name))


@cache
def _read(name: str) -> Scenario:
    return read_scenario((EXAMPLES / f"{name}.yaml").read_text(encoding="utf-8"))
