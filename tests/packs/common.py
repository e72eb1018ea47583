import textwrap

from sidecar.files import PACKAGE

TUTORIAL = PACKAGE.parent / "docs" / "shield_bash.py"
HEAD = 'from sidecar.pack import *\npack = Pack("{name}", title="Mine")\n'


def write(folder, body="", name="mine"):
    """The body begins on line 3."""
    path = folder / f"{name}.py"
    path.write_text(HEAD.format(name=name) + textwrap.dedent(body).lstrip("\n"), "utf-8")
    return path
