"""One encounter, played through the wire's requests with no socket, file or clock."""

import math
from collections.abc import Callable, Collection, Iterable
from os import PathLike
from typing import Any, NamedTuple, TypeVar

import orjson

from sidecar.board.effort import TooMuchEffortError
from sidecar.engine.actions.encounter import Encounter
from sidecar.engine.actions.overrides import STANDING, override_id
from sidecar.engine.actions.previews import trial
from sidecar.engine.history.facts import Fact, Json, RefusalError, not_allowed, why
from sidecar.engine.history.scenery import SCENERY
from sidecar.engine.history.timeline import Change
from sidecar.engine.play.catalog import Catalog
from sidecar.engine.play.contents import PackError
from sidecar.engine.play.fight import FightState
from sidecar.pack import Pack
from sidecar.pack.loading import Source
from sidecar.rules.presets import DEFAULT_PRESET
from sidecar.wire.errors import RequestError
from sidecar.wire.installing import with_packs
from sidecar.wire.presets import spell_out
from sidecar.wire.requests.leniency import Leniency
from sidecar.wire.requests.permissions import check_player
from sidecar.wire.requests.reshaping import SHORTHANDS, spelled_out
from sidecar.wire.requests.schemas import request_types
from sidecar.wire.requests.validation import check_board, id_of, own_copy, validate
from sidecar.wire.views import result
from sidecar.wire.views.changes import StatesShown
from sidecar.wire.views.effects import TAKEN_BACK, effects_of, told
from sidecar.wire.views.listing import rules_list
from sidecar.wire.views.record import record
from sidecar.wire.views.state import log, missing_packs, state
from sidecar.wire.views.viewer import Viewer
from sidecar.wire.views.words import say, say_or_omit

CHANGES = frozenset(
    {"scene.sync", "scene.update", "turn.start", "token.move", "token.act", "attack.declare", "attack.result"}
    | {"prompt.answer", "prompt.expire", "prompt.extend", "gm.override", "gm.undo", "gm.edit", "turn.next"}
    | {"gm.redo", "prompt.reopen"}
)
LOOKS = frozenset({"state.get", "attack.preview", "token.modifiers", "path.preview", "log.get"})
ANSWERED = CHANGES | LOOKS | {"rules.list"}
ENVELOPE = ("id", "encounter", "as")
LOG_LINES = 1000
T = TypeVar("T")


class Outcome(NamedTuple):
    change: Change
    news: result.News
    extra: Json
    """For the sender's result alone."""
    taken: Json
    """The request, or what a lenient one came to."""


def unknown_encounter(id: str) -> RequestError:
    return RequestError("unknown_encounter", f'There is no fight "{id}"; scene.sync creates one')


def _effects_at_once(change: Change, fight: FightState) -> list[Json]:
    """A redo asks the tabletop only for where things end up, also those that an edit once moved with no effect."""
    before = [Fact(slot, key, old) for (slot, key, _, _), old in zip(change.fresh, change.replaced, strict=True)]
    effects = effects_of(change._replace(gone=[*reversed(before), *change.gone]), fight)
    return [one | {"reason": why(None, "brought_back")} if one["reason"] is TAKEN_BACK else one for one in effects]


class Game:
    """Public: the constructor and `send`. The server uses the rest, to store between playing and answering."""

    def __init__(self, id: str = "game", packs: Iterable[Source] | Catalog = ()) -> None:
        """Each of `packs` is a Pack, or the path of one. Raises `sidecar.pack.PackError` if one will not load."""
        if isinstance(packs, str | PathLike | Pack):
            packs = [packs]
        self.catalog = packs if isinstance(packs, Catalog) else with_packs(packs)
        self.encounter = Encounter(id, self.catalog)
        self.fight = self.encounter.fight
        self.present: frozenset[str] | None = None
        """The players who are at the table, if anybody has said."""
        self._told_of_missing, self._shown = False, StatesShown()

    def send(self, request: Any) -> Json:
        """The result or error of one request. `id` and `encounter` may be left out. Nothing times out by itself."""
        if isinstance(request, dict):
            kind = str(request.get("type"))
            request = {"id": "1"} | ({} if kind == "rules.list" else {"encounter": self.encounter.id}) | request
            if kind not in ANSWERED and kind in request_types():
                return RequestError("invalid", f"Only a server can answer {kind}", "/type").reply(id_of(request))
        try:
            # The original is checked too, since a copy has null for NaN.
            copy = own_copy(self.without_missing(request))
            validate(self.without_missing(request), self.catalog)
            request = copy
            player = request.get("as")
            if request["type"] == "rules.list":
                answer = result.empty_result() | rules_list(self.catalog, for_gm=player is None)
            elif request["type"] in LOOKS:
                answer = self.look(request, player, self.patience)
            else:
                outcome = self.change(request, player)
                answer = self.view(player, outcome.news, self.patience) | outcome.extra
        except RequestError as error:
            return error.reply(id_of(request))
        reply: Json = orjson.loads(orjson.dumps({"type": "result", "id": request["id"], **answer}))
        return reply

    def without_missing(self, request: Any) -> Any:
        """A tabletop goes on sending the rules and orders that it has saved, though one of their packs has gone."""
        if not self.fight.rules.missing or not isinstance(request, dict):
            return request
        stored = [*self.fight.slots["orders"].values(), *self.fight.slots["side_orders"].values()]
        orders = {name for one in stored for name in one} - self.catalog.orders.keys()

        def less(names: Collection[str], members: Any) -> Any:
            return {key: members[key] for key in members if key not in names} if isinstance(members, dict) else members

        request = dict(request)
        if "rules" in request:
            request["rules"] = less(self.fight.rules.missing, request["rules"])
        if isinstance(sides := request.get("side_orders"), dict):
            request["side_orders"] = {side: less(orders, own) for side, own in sides.items()}
        if isinstance(tokens := request.get("tokens"), list):
            request["tokens"] = [
                one | {"orders": less(orders, one["orders"])} if isinstance(one, dict) and "orders" in one else one
                for one in tokens
            ]
        return request

    @property
    def patience(self) -> float | None:
        """The seconds that what is open may wait in all, or None if no clock runs."""
        opened = self.fight.get("open")
        timed = opened is not None and opened["timed"] and self.fight.running
        return (timed and self.fight.rules.timeout) or None

    def view(self, player: str | None, news: result.News, seconds_left: float | None, in_full: bool = False) -> Json:
        whole_seconds = None if seconds_left is None else max(0, math.ceil(seconds_left))
        return result.view(self.encounter, Viewer(self.encounter, player), news, whole_seconds, in_full, self.present)

    def change(self, request: Json, player: str | None) -> Outcome:
        def perform(viewer: Viewer) -> tuple[Change, Leniency | None]:
            leniency = Leniency(self.fight, request, viewer) if request.get("lenient") else None
            taken = leniency.request if leniency else request
            fields = {name: value for name, value in taken.items() if name not in ENVELOPE}
            if not SHORTHANDS.isdisjoint(fields) and request["type"] in ("scene.update", "gm.edit"):
                fields = spelled_out(self.fight, fields)
            if "rules" in fields or not self.encounter.revision:
                fields["rules"] = spell_out(fields.get("rules", DEFAULT_PRESET), self.catalog)
            change = self.encounter.perform(fields, player)
            if request["type"] in ("gm.undo", "gm.redo"):
                self._check_merged_map(change)
            return change, leniency

        change, leniency = self._as(player, request, perform)
        made = request.get("op") in STANDING
        effects = (_effects_at_once if request["type"] == "gm.redo" else effects_of)(change, self.fight)
        news = result.News(effects, told(change, "warning"))
        if self.fight.rules.missing and not self._told_of_missing:
            self._told_of_missing = player is None
            news.effects.extend({"kind": "notice", "reason": reason} for reason in missing_packs(self.fight))
        if leniency is None:
            return Outcome(change, news, {"override": override_id(self.encounter.revision)} if made else {}, request)
        warnings = [*result.warnings(news.warnings, Viewer(self.encounter, None)), *leniency.warnings()]
        return Outcome(change, news, {"warnings": warnings}, leniency.request)

    def _check_merged_map(self, change: Change) -> None:
        """What an undo brings back and what the tabletop has added since may together pass a limit."""
        if any(slot == "splices" or (slot == "setting" and key in SCENERY) for slot, key, _, _ in change.fresh):
            try:
                check_board(self.fight.slots["setting"])
            except RequestError as error:
                self.encounter.take_back(change)
                because = [None, "refused.in_words", {"words": error.message}]
                raise not_allowed(why(None, "refused.illegal_board", because=because)) from None

    def look(
        self, request: Json, player: str | None, seconds_left: float | None, news: result.News = result.NO_NEWS
    ) -> Json:
        seen = self._as(player, request, lambda viewer: self._look(request, viewer))
        return self.view(player, news, seconds_left, in_full=request["type"] == "state.get") | seen

    def _look(self, request: Json, viewer: Viewer) -> Json:
        if request["type"] == "state.get":
            whole, revision = state(self.encounter, viewer), self.encounter.revision
            since = request.get("since")
            return {"state": whole} if since is None else self._shown.since(since, viewer.player, revision, whole)
        if request["type"] == "log.get" and request.get("record"):
            return record(self.encounter, viewer.player, request.get("after", 0))
        if request["type"] == "log.get":
            return log(self.encounter, viewer.player, request.get("after", 0), request.get("limit", LOG_LINES))
        tried = trial(self.encounter, request, viewer.unseen())
        attacks = [result.attack(one, viewer) for one in tried.attacks if viewer.knows(one["attack"]["target"])]
        if request["type"] == "token.modifiers":
            return {"attacks": attacks}
        warnings = result.warnings(tried.facts, viewer)
        if request["type"] == "attack.preview":
            return {"attack": next(iter(attacks), None), "warnings": warnings}
        spared = [(reason.figures["attacker"], say_or_omit(reason, viewer)) for reason in tried.spared]
        return {
            "path": tried.path,
            "provokes": [offer for offer in tried.provokes if viewer.knows(offer["token"])],
            "spared": [{"token": token, "reason": reason} for token, reason in spared if reason],
            "feet": tried.feet,
            "obstacle": tried.obstacle and say_or_omit(tried.obstacle, viewer),
            "warnings": warnings,
        }

    def _as(self, player: str | None, request: Json, work: Callable[[Viewer], T]) -> T:
        """Does the work if the player may, and puts a refusal into their words."""
        viewer = Viewer(self.encounter, player)
        self.fight.board.effort.renew()
        self.encounter.faults.clear()
        try:
            if player is not None:
                check_player(self.fight, request, viewer)
            if not self.encounter.revision and request["type"] != "scene.sync":
                raise unknown_encounter(self.encounter.id)
            return work(viewer)
        except TooMuchEffortError:
            raise RequestError("too_large", say(why(None, "refused.too_much"), viewer)) from None
        except PackError as fault:
            failed = why(None, "refused.pack_failed", rule=fault.rule, problem=str(fault))
            raise RequestError("internal", say(failed, viewer)) from None
        except RefusalError as refusal:
            if refusal.code != "busy":
                raise RequestError(refusal.code, say(refusal.why, viewer), refusal.path) from None
            waiting = result.waiting(refusal.why.figures["who"], refusal.why.figures["question"], viewer)
            message = say(refusal.why if waiting["token"] else why(None, "refused.busy_gm"), viewer)
            raise RequestError("busy", message, waiting=waiting) from None
