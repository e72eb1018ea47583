"""Where the files that ship with the package are."""

from pathlib import Path

PACKAGE = Path(__file__).parent
# A wheel carries these two inside the package; in a checkout they stand beside it.
_SHIPPED = PACKAGE / "shipped" if (PACKAGE / "shipped").is_dir() else PACKAGE.parent

SCHEMAS = _SHIPPED / "schemas"
MODULE = _SHIPPED / "module_js"
TABLE = PACKAGE / "table"
EXAMPLES = PACKAGE / "examples"
