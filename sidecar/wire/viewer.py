"""Who may know what. Nothing else decides what a player sees."""

from sidecar.engine.chronicle import Chronicle, Face

ONLOOKER = ""
"""A player who owns nothing: no player's id is empty."""


class Viewer:
    """`player` is None for the GM. With `revision`, a token must also have been known then."""

    def __init__(self, chronicle: Chronicle, player: str | None, revision: int | None = None) -> None:
        self.chronicle, self.player, self.revision = chronicle, player, revision
        self.is_gm = player is None
        self.sides: set[str] = set()
        if player is not None:
            faces = (chronicle.face(id) for id in chronicle.owned.get(player, ()))
            self.sides = {face.side for face in faces if face and face.side is not None and not face.hidden}

    def name(self, id: str) -> str:
        face = self.chronicle.face(id, self.revision)
        return face.name if face else id

    def knows(self, id: str | None) -> bool:
        if id is None or self.is_gm:
            return id is not None
        then = self.revision is None or self._perceives(self.chronicle.face(id, self.revision))
        return then and self._perceives(self.chronicle.face(id))

    def known(self, id: str | None) -> str | None:
        return id if self.knows(id) else None

    def owns(self, id: str) -> bool:
        return self.player is None or (id in self.chronicle.owned.get(self.player, ()) and self.knows(id))

    def has_figures(self, id: str | None) -> bool:
        """Of their own tokens, and of other players' on their side."""
        if self.is_gm:
            return True
        face = None if id is None else self.chronicle.face(id)
        return face is not None and (self.player in face.owners or (bool(face.owners) and face.side in self.sides))

    def _perceives(self, face: Face | None) -> bool:
        if face is None or face.hidden:
            return False
        return not face.invisible or face.side in self.sides or self.player in (*face.owners, *face.revealed_to)
