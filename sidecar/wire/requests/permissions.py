"""What a player may ask for."""

from sidecar.board.creature import Creature
from sidecar.engine.history.facts import Json, RefusalError, why
from sidecar.engine.play.fight import FightState
from sidecar.wire.views.viewer import Viewer

OPEN_TO_PLAYERS = frozenset(
    {"token.move", "token.act", "attack.declare", "attack.result", "prompt.answer", "turn.next"}
    | {"prompt.reopen"}
    | {"state.get", "attack.preview", "token.modifiers", "path.preview", "log.get", "rules.list", "picture.get"}
)


def check_player(fight: FightState, request: Json, viewer: Viewer) -> None:
    if request["type"] not in OPEN_TO_PLAYERS:
        raise RefusalError("forbidden", why(None, "refused.gm_only", type=request["type"]))
    if request["type"] == "turn.next" and ("to" in request or not viewer.owns(request.get("ends", ""))):
        raise RefusalError("forbidden", why(None, "refused.others_turn"))
    # The same refusal for a hidden token as for none, or asking would find it out.
    for id in _named(fight, request):
        if id not in fight.board.creatures or not viewer.knows(id):
            raise RefusalError("unknown_token", why(None, "refused.not_known"))
    if (actor := request.get("token", request.get("attacker"))) and not viewer.owns(actor):
        raise RefusalError("forbidden", why(None, "refused.not_yours", who=actor))
    if (
        request["type"] == "prompt.reopen"
        and (declined := fight.get("declined"))
        and not viewer.owns(declined["token"])
    ):
        if not viewer.knows(declined["token"]):
            raise RefusalError("stale", why(None, "refused.nothing_declined"))
        raise RefusalError("forbidden", why(None, "refused.not_asked"))
    if (asked := _asked(fight, request)) and not any(map(viewer.owns, asked)):
        raise RefusalError("forbidden", why(None, "refused.not_asked"))


def _named(fight: FightState, request: Json) -> list[str]:
    act = fight.catalog.acts.get(request.get("action", ""))
    own = [name for name, field in act.fields.items() if field.kind is Creature] if act else []
    values = filter(
        None, map(request.get, ("token", "attacker", "target", "caster") if act is None else ("token", *own))
    )
    return [id for value in values for id in (value if isinstance(value, list) else [value])]


def _asked(fight: FightState, request: Json) -> list[str]:
    """The tokens whose owners may give this answer or result."""
    id, opened = request.get("prompt", request.get("attack")), fight.get("open")
    if opened is not None and opened["id"] == id:
        return [opened["token"]]
    amended = fight.get("amendable", id) if id else None
    return [amended["attacker"], amended["target"]] if amended else []
