"""The map and who stands where on it."""

from typing import Any

from sidecar.board.creature import Creature, Rulings, extent, nowhere
from sidecar.board.crowd import Crowd
from sidecar.board.effort import Effort
from sidecar.board.grid import Grid
from sidecar.board.gridless import Gridless
from sidecar.board.hexes import Hexes
from sidecar.board.space import Box, Space
from sidecar.board.squares import Squares
from sidecar.board.terrain import Terrain
from sidecar.board.walls import Wall, Walls

GRIDS: dict[str, type[Grid]] = {"square": Squares, "hex": Hexes, "gridless": Gridless}
PLAIN_GRID = {"kind": "square"}


class Board:
    def __init__(self) -> None:
        self.effort = Effort()
        self.grid = self.grid_of(PLAIN_GRID)
        self.walls = Walls()
        self.terrain = Terrain()
        self.long_diagonals = False
        """Whether every second diagonal counts twice, as in 3.5."""
        self.creatures: dict[str, Creature] = {}
        self.rulings = Rulings(creatures=self.creatures)
        self.crowd = Crowd()
        self.holders: dict[str, set[str]] = {}
        """Who has each feature."""
        self.features_changed = False
        """Set when a feature gets its first holder or loses its last."""
        self.concealed: set[str] = set()
        """Who is invisible or hiding."""
        self.owned: dict[str, set[str]] = {}
        """Each player's creatures."""
        self.watchers: set[str] = set()
        """Those of them with a sense that may find the concealed."""
        self.keen_senses: frozenset[str] = frozenset()
        self.births = 0
        """How many Creature objects it has made: one that is removed and put back is a new one."""
        self._riders: dict[str, set[str]] = {}

    def grid_of(self, spec: dict[str, Any]) -> Grid:
        return GRIDS[spec["kind"]](spec, self.effort)

    def set_grid(self, spec: dict[str, Any]) -> None:
        self.grid = self.grid_of(spec)
        for creature in self.creatures.values():
            self._reshape(creature)
        for creature in self.creatures.values():
            self.settle(creature)

    def describe(self, id: str, figures: dict[str, Any] | None) -> None:
        """Adds a creature, changes its figures, or with None removes it."""
        creature = self.creatures.get(id)
        is_new = creature is None
        if creature is None:
            creature = self.creatures[id] = Creature(id, figures or {}, self.rulings)
            self.births += 1
        else:
            for feature in creature.features:
                self.holders[feature].discard(id)
                self.features_changed |= not self.holders[feature]
            self._riders.get(creature.figures["mount"], set()).discard(id)
            for player in set(creature.owners):
                self.owned[player].discard(id)
                if not self.owned[player]:
                    del self.owned[player]
            creature.describe(creature.figures if figures is None else figures)
        if figures is None:
            del self.creatures[id]
            creature.present = False
        else:
            for feature in creature.features:
                self.features_changed |= not self.holders.get(feature)
                self.holders.setdefault(feature, set()).add(id)
            if (mount := creature.figures["mount"]) is not None:
                self._riders.setdefault(mount, set()).add(id)
            for player in creature.owners:
                self.owned.setdefault(player, set()).add(id)
        self._post_watch(creature)
        self._reshape(creature)
        if not is_new:
            self.settle(creature)

    def set_senses(self, senses: frozenset[str]) -> None:
        """Those that find the concealed, under the rules in force."""
        if senses != self.keen_senses:
            self.keen_senses = senses
            for creature in self.creatures.values():
                self._post_watch(creature)

    def _post_watch(self, creature: Creature) -> None:
        watches = creature.present and creature.owners and any(map(creature.sense, self.keen_senses))
        (self.watchers.add if watches else self.watchers.discard)(creature.id)

    def settle(self, creature: Creature) -> None:
        """Works out the space of a creature that has changed, and of its riders."""
        self._stand(creature)
        for rider in self._riders.get(creature.id, ()):
            self._stand(self.creatures[rider])

    def riders(self, mount: Creature) -> list[Creature]:
        if mount.id not in self._riders:
            return []
        return [rider for id in sorted(self._riders[mount.id]) if (rider := self.creatures[id]).carrier is mount]

    def saddle_mates(self, creature: Creature) -> list[Creature]:
        """The creature, then all that move when it does: its mount and the riders."""
        if not self._riders:
            return [creature]
        body = creature.body
        return [creature, *(other for other in (body, *self.riders(body)) if other is not creature)]

    def is_ridden(self, id: str) -> bool:
        return bool(self._riders.get(id))

    def around(self, space: Space, cells: float) -> list[Creature]:
        """By id, the creatures in play that may be within so many cells of a space."""
        return self.within(space.box(cells + 0.999), space.level)

    def within(self, box: Box, on_level: str | None) -> list[Creature]:
        left, top, right, bottom = box
        near = self.crowd.near(box)
        self.effort.spend(len(near))
        found = []
        for creature in near:
            x1, y1, x2, y2 = creature.box
            is_inside = x1 <= right and x2 >= left and y1 <= bottom and y2 >= top
            if is_inside and creature.space.level == on_level and creature.in_play:
                found.append(creature)
        return found

    def span(self, space: Space) -> tuple[float, float]:
        """Its lowest and highest point, in feet."""
        return space.z * self.grid.feet, (space.z + space.shape.tall) * self.grid.feet

    def walls_in(self, box: Box, level: str | None, curtains_too: bool = False) -> list[Wall]:
        """The walls that a line between centres of cells in the box may meet, the borders of solid cells included."""
        if not self.walls.any and not self.terrain.has_solid:
            return []
        centre = self.grid.centre - 0.01
        walls, looked = self.walls.within(
            (box[0] + centre, box[1] + centre, box[2] + centre + 0.02, box[3] + centre + 0.02), level, curtains_too
        )
        self.effort.spend(looked // 4)
        if self.terrain.has_solid:
            solids = self.terrain.solids((box[0] - 1, box[1] - 1, box[2] + 1, box[3] + 1), level)
            self.effort.spend(8 * len(solids))
            for cell, patch in solids:
                walls.extend(
                    Wall(start, end, bottom=patch.bottom, top=patch.top) for start, end in self.grid.borders(cell)
                )
        return walls

    def _reshape(self, creature: Creature) -> None:
        creature.shape = self.grid.shape(*extent(creature.figures), creature.figures["cells"])

    def _stand(self, creature: Creature) -> None:
        mount = self.creatures.get(creature.figures["mount"])
        carries = mount is not None and mount.in_play and mount.at is not None and mount.figures["mount"] is None
        creature.carrier = mount if carries and creature.at is not None else None
        body = creature.body
        if body.at is None or not creature.present:
            creature.space = nowhere(creature.id)
            self.crowd.drop(creature)
        else:
            height = self.grid.whole_cells(body.elevation) if body.elevation else 0
            creature.space = Space(*body.at, height, body.shape, body.figures["level"])
            creature.box = creature.space.box(0)
            self.crowd.file(creature)
