"""The engine's own reasons in words; a pack has its own. A stored code is never removed and never gains a figure."""

from sidecar.engine.history.reasons import Wording
from sidecar.wire.views.english import history, play, refusals

PHRASES = {
    code: words if isinstance(words, Wording) else Wording(words)
    for code, words in (play.PHRASES | history.PHRASES | refusals.PHRASES).items()
}
