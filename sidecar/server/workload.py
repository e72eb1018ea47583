"""Judges whether a request is sure to be quick. If not, it is played on a thread and not on the event loop.

There it holds up only its own fight, whatever the rules come to cost. But the way there and back would slow every
usual request, so those stay on the loop. A wrong guess changes no result, only who waits.
"""

import math
from collections.abc import Collection

from sidecar.board.creature import Creature
from sidecar.board.space import Box
from sidecar.engine.history.facts import Json
from sidecar.engine.play.fight import FightState

LIGHT_BYTES, LIGHT_SECONDS = 2048, 0.03
LIGHT_CREATURES, LIGHT_CELLS, LIGHT_SCENERY = 16, 40, 300
"""The creatures, the cells that they fill, and the walls and cells of terrain."""
LIGHT_PLAYERS, LIGHT_CONCEALED, LIGHT_REACH, LIGHT_STEPS = 12, 4, 15, 24
LOOKING_BACK = ("gm.undo", "gm.redo", "log.get")
"""These cost by what has been, and not by what is on the board."""
LOCAL = ("attack.", "prompt.", "token.move", "path.preview")
"""These cost by what is near the creatures that they name, however large the map."""


def _is_crowd(creatures: Collection[Creature], scenery: int) -> bool:
    """Each wall is tried between each pair of creatures, so the more there are of one the fewer of the other."""
    share = len(creatures) / LIGHT_CREATURES + scenery / LIGHT_SCENERY
    return share > 1 or sum([len(one.shape.offsets) for one in creatures]) > LIGHT_CELLS


def _meets(creature: Creature, box: Box) -> bool:
    left, top, right, bottom = creature.box
    return left <= box[2] and right >= box[0] and top <= box[3] and bottom >= box[1]


class Workload:
    def __init__(self, fight: FightState) -> None:
        self._fight = fight
        self._is_large = self._is_intricate = False
        self._action: Json | None = None
        self._spent = 0.0
        """The seconds that the latest action has taken so far. Any request may have to play it all again."""

    def changed(self, kind: str, seconds: float) -> None:
        """After a change of that type, which took so long."""
        if (action := self._fight.get("action")) is not self._action:
            self._action, self._spent = action, math.inf if kind in LOOKING_BACK else 0
        self._spent += seconds
        if kind.startswith(("scene.", "gm.")):
            self._weigh()
        board = self._fight.board
        has_many_views = len(board.owned) > LIGHT_PLAYERS or len(board.concealed) > LIGHT_CONCEALED
        self._is_intricate = has_many_views or board.crowd.longest_reach > LIGHT_REACH

    def reopened(self) -> None:
        """What its latest action cost is no more known than after an undo."""
        self.changed("gm.undo", 0)

    def is_heavy(self, request: Json, size: int) -> bool:
        """`size` is the request's, in bytes."""
        fight, kind = self._fight, request["type"]
        if size > LIGHT_BYTES or kind in LOOKING_BACK or self._spent > LIGHT_SECONDS or self._is_intricate:
            return True
        if "path" in request and self._is_long_walk(request):
            return True
        return self._is_large and not (kind.startswith(LOCAL) and fight.has_map and self._is_sparse_around(request))

    @property
    def is_heavy_to_read_in(self) -> bool:
        """Whether a stored change may be costly to fold into the fight as it now stands."""
        return self._is_large or self._is_intricate

    def _weigh(self) -> None:
        settings = self._fight.slots["setting"]
        patches = settings.get("terrain", [])[: LIGHT_SCENERY + 1]
        scenery = len(settings.get("walls", ())) + sum([len(patch["cells"]) or 1 for patch in patches])
        self._is_large = _is_crowd(self._fight.board.creatures.values(), scenery)

    def _is_long_walk(self, request: Json) -> bool:
        mover, path = self._fight.board.creatures.get(request["token"]), request["path"]
        if mover is None or mover.at is None:
            return False
        climbs = max(map(len, path)) > 2
        return climbs or sum(map(math.dist, (mover.at, *path), path)) > LIGHT_STEPS

    def _is_sparse_around(self, request: Json) -> bool:
        """Around those that it names, and those that it may have to wait for or play again."""
        fight, board = self._fight, self._fight.board
        named = [request]
        if self._action and (fight.get("open") or request["type"] in ("attack.result", "prompt.reopen")):
            named += [self._action["request"], fight.get("open") or {}]
        margin = board.grid.reach_cells(board.crowd.longest_reach) + 2
        ids = {one[field] for one in named for field in ("token", "attacker", "target") if field in one}
        boxes = [board.creatures[id].space.box(margin) for id in ids if id in board.creatures]
        boxes += [(x - margin, y - margin, x + margin, y + margin) for one in named for x, y, *_ in one.get("path", ())]
        if not boxes:
            return False
        lefts, tops, rights, bottoms = zip(*boxes, strict=True)
        box = min(lefts), min(tops), max(rights), max(bottoms)
        if max(box[2] - box[0], box[3] - box[1]) > LIGHT_STEPS + 2 * margin:
            return False
        scenery = board.walls.within(box, None)[1] + (board.terrain.has_solid and len(board.terrain.solids(box, None)))
        near = board.crowd.near(box)
        return not (_is_crowd(near, scenery) and _is_crowd([one for one in near if _meets(one, box)], scenery))
