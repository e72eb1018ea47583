"""Builds the one-file executable for this kind of computer: make app."""

import importlib.util
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import click
import PyInstaller.__main__

from sidecar.files import EXAMPLES, MODULE, PACKAGE, SCHEMAS, TABLE

DATA = {
    TABLE: "sidecar/table",
    EXAMPLES: "sidecar/examples",
    PACKAGE / "cli" / "new_pack.py.txt": "sidecar/cli",
    SCHEMAS: "sidecar/shipped/schemas",
    MODULE: "sidecar/shipped/module_js",
}
NO_RULE_NEEDS = {"tkinter", "turtle", "turtledemo", "idlelib", "curses", "readline", "lib2to3", "distutils"}
NO_RULE_NEEDS |= {"ensurepip", "venv", "pydoc", "pydoc_data", "doctest", "unittest", "pdb", "antigravity", "this"}
# What our dependencies would use if they found it, as they do among a developer's tools.
NOT_OURS = {"setuptools", "pkg_resources", "pygments", "rich", "requests", "numpy", "PIL", "pytest", "hypothesis"}


def standard_library() -> Iterator[str]:
    """A GM's own pack may import more of it than we do."""
    for name in sorted(sys.stdlib_module_names - NO_RULE_NEEDS):
        if name[0] != "_" and (spec := importlib.util.find_spec(name)):
            yield name
            for folder in map(Path, spec.submodule_search_locations or ()):
                inside = (path.relative_to(folder).with_suffix("").parts for path in folder.rglob("[!_]*.py"))
                yield from (".".join([name, *parts]) for parts in inside if "test" not in parts)


@click.command()
@click.option("--out", type=click.Path(file_okay=False, path_type=Path), default="dist", show_default=True)
def build(out: Path) -> None:
    with tempfile.TemporaryDirectory() as work:
        PyInstaller.__main__.run(
            [
                str(Path(__file__).with_name("double_click.py")),
                *("--onefile", "--name=melee-sidecar", "--noupx", "--log-level=WARN", f"--paths={PACKAGE.parent}"),
                *(f"--distpath={out}", f"--workpath={work}", f"--specpath={work}"),
                *(f"--add-data={source}:{target}" for source, target in DATA.items()),
                *(f"--hidden-import={name}" for name in standard_library()),
                *(f"--exclude-module={name}" for name in sorted(NO_RULE_NEEDS | NOT_OURS)),
            ]
        )


if __name__ == "__main__":
    build()
