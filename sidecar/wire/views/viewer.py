"""Who may know what. Nothing else decides what a player sees."""

from collections.abc import Sequence
from functools import cached_property

from sidecar.board.creature import Creature
from sidecar.engine.actions.encounter import Encounter
from sidecar.engine.history.faces import ONLOOKER, sides_of
from sidecar.engine.history.numbering import unmasked
from sidecar.engine.history.party import is_for_monsters, party_of


class Viewer:
    """`player` is None for the GM."""

    def __init__(self, encounter: Encounter, player: str | None) -> None:
        self.chronicle, self.catalog, self.board = encounter.chronicle, encounter.fight.catalog, encounter.fight.board
        self.conditions = encounter.fight.rules.conditions
        self.player, self.is_gm = player, player is None
        self.revision: int | None = None
        own = () if player is None else self.board.owned.get(player, ())
        self.sides: set[str] = sides_of(filter(None, map(self.chronicle.face, own))) if own else set()

    def look_back(self, revision: int) -> None:
        """From now on, a token must also have been known at that revision."""
        self.revision = revision

    def name(self, id: str) -> str:
        # A forgotten number in the log would show the gap that it was forgotten to close.
        is_forgotten = self.revision is not None and self.revision <= self.chronicle.numbering.forgotten
        face = self.chronicle.face(id, None if is_forgotten else self.revision)
        if face is None:
            return id
        # Nor may an old line name one that has since been given an alias.
        if self.revision is not None and not face.true_name and (now := self.chronicle.face(id)) and now.true_name:
            face = now
        gm_name = face.gm_name if self.is_gm else None
        if face.true_name and (self.is_gm or self.player in face.owners):
            return unmasked(face.true_name, face.name, gm_name)
        return gm_name or face.name

    def knows(self, id: str | None) -> bool:
        if id is None or self.player is None:
            return id is not None
        now = self.chronicle.face(id)
        if now is None or not now.is_known_to(self.player, self.sides):
            return False
        then = now if self.revision is None else self.chronicle.face(id, self.revision)
        return then is now or (then is not None and then.is_known_to(self.player, self.sides))

    def known(self, id: str | None) -> str | None:
        return id if self.knows(id) else None

    def is_secret(self, text: str) -> bool:
        return self.chronicle.face(text) is not None and not self.knows(text)

    def unseen(self) -> list[str]:
        """The invisible and hiding that are unknown to them. The hidden count for nothing in any case."""
        return [] if self.is_gm else [id for id in sorted(self.board.concealed) if not self.knows(id)]

    def owns(self, id: str) -> bool:
        return self.player is None or (id in self.board.owned.get(self.player, ()) and self.knows(id))

    def has_figures(self, id: str | None) -> bool:
        """Of their own tokens, and of other players' on their side."""
        if self.is_gm:
            return True
        face = None if id is None else self.chronicle.face(id)
        return face is not None and (self.player in face.owners or (bool(face.owners) and face.side in self.sides))

    @cached_property
    def _known(self) -> list[Creature]:
        return [one for one in self.board.creatures.values() if self.knows(one.id)]

    @cached_property
    def party(self) -> str:
        return party_of(self._known)

    @cached_property
    def own_sides(self) -> set[str]:
        """Those whose orders and hit points they are told: the party, or one that is all players' creatures."""
        mixed = {one.side for one in self._known if not one.owners} - {self.party}
        return {side for side in self.sides - mixed if not is_for_monsters(side)}

    def is_among(self, readers: Sequence[str | None], everyone: Sequence[str]) -> bool:
        """For what was worked out for each of `everyone`: any other player gets the onlooker's."""
        return (self.player if self.is_gm or self.player in everyone else ONLOOKER) in readers
