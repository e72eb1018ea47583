"""One encounter, played through the wire's requests with no socket, file or clock."""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

from sidecar.board.effort import TooMuchEffortError
from sidecar.engine.encounter import Encounter
from sidecar.engine.facts import Json, RefusalError, why
from sidecar.engine.overrides import override_id
from sidecar.engine.timeline import Change
from sidecar.engine.trials import try_attack, try_every_enemy, try_path
from sidecar.rules import PACKS
from sidecar.rules.presets import DEFAULT_PRESET, spell_out
from sidecar.wire import view
from sidecar.wire.effects import effects_of, told
from sidecar.wire.errors import RequestError
from sidecar.wire.permissions import check_player
from sidecar.wire.state import log, state
from sidecar.wire.validation import id_of, validate
from sidecar.wire.viewer import Viewer
from sidecar.wire.words import say

CHANGES = frozenset(
    {"scene.sync", "scene.update", "turn.start", "token.move", "token.act", "attack.declare", "attack.result"}
    | {"prompt.answer", "prompt.expire", "prompt.extend", "gm.override", "gm.undo"}
)
LOOKS = frozenset({"state.get", "attack.preview", "token.modifiers", "path.preview", "log.get"})
ENVELOPE = ("id", "encounter", "as")
LOG_LINES = 1000


class Outcome(NamedTuple):
    change: Change
    news: view.News
    extra: Json
    """For the sender's result alone."""


def unknown_encounter(id: str) -> RequestError:
    return RequestError("unknown_encounter", f'There is no encounter "{id}"; scene.sync creates one')


class Game:
    """Public: the constructor and `send`. The server uses the rest, to store between playing and answering."""

    def __init__(self, id: str = "game") -> None:
        self.encounter = Encounter(id, PACKS)
        self.fight = self.encounter.fight

    def send(self, request: Any) -> Json:
        """The result or error of one request. `id` and `encounter` may be left out. Nothing times out by itself."""
        if isinstance(request, dict):
            request = {"id": "1", "encounter": self.encounter.id} | request
        try:
            validate(request)
            if request["type"] not in CHANGES | LOOKS:
                raise RequestError("invalid", f"Only a server can answer {request['type']}", "/type")
            player = request.get("as")
            if request["type"] in LOOKS:
                result = self.look(request, player, self.patience)
            else:
                outcome = self.change(request, player)
                result = self.view(player, outcome.news, self.patience) | outcome.extra
        except RequestError as error:
            return error.reply(id_of(request))
        return {"type": "result", "id": request["id"], **result}

    @property
    def patience(self) -> float | None:
        """The seconds that what is open may wait in all, or None if no clock runs."""
        opened = self.fight.get("open")
        timed = opened is not None and opened["timed"] and self.fight.status == "running"
        return (timed and self.fight.rules.timeout) or None

    def view(self, player: str | None, news: view.News, seconds_left: float | None) -> Json:
        whole_seconds = None if seconds_left is None else max(0, math.ceil(seconds_left))
        return view.view(self.encounter, Viewer(self.encounter.chronicle, player), news, whole_seconds)

    def change(self, request: Json, player: str | None) -> Outcome:
        def perform(viewer: Viewer) -> Change:
            fields = {name: value for name, value in request.items() if name not in ENVELOPE}
            if "rules" in fields or not self.encounter.revision:
                fields["rules"] = spell_out(fields.get("rules", DEFAULT_PRESET))
            return self.encounter.perform(fields, player)

        change: Change = self._as(player, request, perform)
        made = request.get("op") in ("modifier", "exempt", "pin")
        news = view.News(effects_of(change, self.fight), told(change, "warning"))
        return Outcome(change, news, {"override": override_id(self.encounter.revision)} if made else {})

    def look(self, request: Json, player: str | None, seconds_left: float | None) -> Json:
        seen: Json = self._as(player, request, lambda viewer: self._look(request, viewer))
        return self.view(player, view.NO_NEWS, seconds_left) | seen

    def _look(self, request: Json, viewer: Viewer) -> Json:
        timeline = self.encounter.timeline
        match request["type"]:
            case "state.get":
                return {"state": state(self.fight, viewer)}
            case "log.get":
                return log(self.encounter, viewer.player, request.get("after", 0), request.get("limit", LOG_LINES))
            case "attack.preview":
                shown, warnings = try_attack(timeline, request)
                return {"attack": shown and view.attack(shown, viewer), "warnings": view.warnings(warnings, viewer)}
            case "token.modifiers":
                tried = try_every_enemy(timeline, request["token"])
                return {"attacks": [view.attack(one, viewer) for one in tried if viewer.knows(one["attack"]["target"])]}
        path, provokes, warnings = try_path(timeline, request)
        known = [offer for offer in provokes if viewer.knows(offer["token"])]
        return {"path": path, "provokes": known, "warnings": view.warnings(warnings, viewer)}

    def _as(self, player: str | None, request: Json, work: Callable[[Viewer], Any]) -> Any:
        """Does the work if the player may, and puts a refusal into their words."""
        viewer = Viewer(self.encounter.chronicle, player)
        self.fight.board.effort.renew()
        try:
            if player is not None:
                check_player(self.fight, request, viewer)
            if not self.encounter.revision and request["type"] != "scene.sync":
                raise unknown_encounter(self.encounter.id)
            return work(viewer)
        except TooMuchEffortError:
            raise RequestError("too_large", say(why(None, "refused.too_much"), viewer)) from None
        except RefusalError as refusal:
            figures = refusal.why.figures
            extra = (
                {"waiting": view.waiting(figures["who"], figures["question"], viewer)} if refusal.code == "busy" else {}
            )
            raise RequestError(refusal.code, say(refusal.why, viewer), refusal.path, **extra) from None
