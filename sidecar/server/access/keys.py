"""The GM's key, and the price of guessing at keys."""

import json
import os
import secrets
import time
from pathlib import Path
from urllib.parse import quote

from sidecar.server.storage.database import private

KEY_VARIABLE = "MELEE_SIDECAR_KEY"
KEY_FILE = "key"
FREE_GUESSES = 3
LONGEST_DELAY = 2
FORGET_SECONDS = 60
MOST_ADDRESSES = 1000


def new_key() -> str:
    return secrets.token_urlsafe(24)


def link_to(address: str, key: str) -> str:
    return f"{address}/#key={quote(key, safe='')}"


def link_to_print(address: str, key: str) -> str:
    """A key from the environment belongs to a service, whose output is a log."""
    return f"{address}/#key=<{KEY_VARIABLE}>" if key_from_environment() else link_to(address, key)


def write_private(path: Path, text: str) -> None:
    """Whole or not at all, and never readable by others, even for a moment."""
    draft = path.with_suffix(".new")
    draft.unlink(missing_ok=True)
    with open(draft, "x", encoding="utf-8", opener=private) as file:
        file.write(text)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)


def key_from_environment() -> str | None:
    return os.environ.get(KEY_VARIABLE, "").strip() or None


def kept_key(folder: Path) -> str:
    path = folder / KEY_FILE
    if path.exists():
        data = path.read_bytes()
        if key := data.decode(json.detect_encoding(data), errors="replace").strip():
            path.chmod(0o600)
            return key
    key = new_key()
    write_private(path, f"{key}\n")
    return key


class Guesses:
    """Only wrong keys wait, because behind a proxy a guesser and the GM share one address."""

    def __init__(self) -> None:
        self._wrong: dict[str, tuple[int, float]] = {}

    def delay(self, address: str) -> float:
        count, last = self._wrong.pop(address, (0, 0))
        count = count + 1 if time.monotonic() - last < FORGET_SECONDS else 1
        self._wrong[address] = count, time.monotonic()
        if len(self._wrong) > MOST_ADDRESSES:
            del self._wrong[next(iter(self._wrong))]
        return min(LONGEST_DELAY, max(0, count - FREE_GUESSES) / 4)
