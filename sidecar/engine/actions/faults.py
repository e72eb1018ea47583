"""A pack from outside that raises is switched off, and the request is done without it."""

from collections.abc import Callable
from typing import TypeVar

from sidecar.engine.actions.referee import Referee
from sidecar.engine.history.facts import RefusalError
from sidecar.engine.history.timeline import Timeline
from sidecar.engine.play.contents import PackError
from sidecar.engine.play.fight import FightState

T = TypeVar("T")


def despite_faults(
    timeline: Timeline[FightState], revision: int, faults: list[PackError], work: Callable[[], T], idle: T
) -> T:
    """Fills in `faults`. Gives `idle` if the work was an answer to a question that has gone with its pack."""
    failed: dict[str, PackError] = {}
    closing = False

    def switch_off() -> None:
        for fault in failed.values():
            Referee(timeline, revision).switch_off(fault, closing)

    while True:
        try:
            if failed:
                switch_off()
            return work()
        except PackError as fault:
            timeline.abort()
            if fault.rule in failed:
                if closing:
                    raise
                # It fails even on the way to the open question, so that cannot be asked again.
                closing = True
            else:
                failed[fault.rule] = fault
                faults.append(fault)
        except RefusalError as refusal:
            if failed and refusal.why.code == "refused.pack_off":
                raise faults[-1] from None
            if not failed or refusal.code != "stale":
                raise
            timeline.abort()
            switch_off()
            return idle
