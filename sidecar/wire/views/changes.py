"""`state.get` with `since`: what has changed in a state that this viewer was shown."""

from sidecar.engine.history.facts import Json
from sidecar.engine.history.scenery import SCENERY
from sidecar.engine.scene.diff import scenery_diff

STATES_A_VIEWER, MOST_VIEWERS = 4, 32


class StatesShown:
    def __init__(self) -> None:
        self._shown: dict[str | None, dict[int, Json]] = {}

    def since(self, since: int, player: str | None, revision: int, state: Json) -> Json:
        """The whole state, where the one at `since` is no longer remembered."""
        self._shown[player] = own = self._shown.pop(player, {})
        before, own[revision] = own.get(since), state
        for latest, most in ((own, STATES_A_VIEWER), (self._shown, MOST_VIEWERS)):
            if len(latest) > most:
                del latest[next(iter(latest))]  # type: ignore[arg-type]
        if before is None or before.keys() != state.keys():
            return {"state": state}
        whole, splices = scenery_diff(before, {name: state[name] for name in SCENERY})
        plain = (name for name in state if name not in (*SCENERY, "tokens"))
        fields = {name: state[name] for name in (*whole, *(name for name in plain if state[name] != before[name]))}
        tokens = {id: token for id, token in state["tokens"].items() if token != before["tokens"].get(id)}
        removed = [id for id in before["tokens"] if id not in state["tokens"]]
        return {"changes": {"fields": fields, "tokens": tokens, "removed": removed, "splices": splices}}
