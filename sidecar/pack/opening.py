"""A chance for an attack of opportunity, and what excuses it."""

from sidecar.board.creature import Creature
from sidecar.engine.actions.walk import Walk
from sidecar.engine.history.facts import Why
from sidecar.engine.history.reasons import checked
from sidecar.engine.play.fields import Field
from sidecar.engine.play.fight import Fight
from sidecar.engine.play.question import PARTIES, Offer, Question

OPPORTUNITY = Question(
    "basics",
    "opportunity",
    "the attack of opportunity",
    title="{who:creature} may strike {target:creature}",
    help="It is an attack of opportunity, for a reaction. Declining costs nothing.",
    labels={"take": "Take the attack"},
    order="opportunity",
    lapses="for its owner",
    details=PARTIES
    | {
        "risk": Field("Who could answer the attack with one of their own", Creature, many=True),
        "reach": Field("The reach, in feet, that the target is leaving or entering", float),
    },
    checks=(),
    words={},
    topples=False,
)


class Opening(Offer):
    """`creature` may make an attack of opportunity on `target`, who may be `moving` out of its reach, or `entering`."""

    def __init__(
        self,
        creature: Creature,
        target: Creature,
        why: Why,
        *,
        moving: bool = False,
        entering: bool = False,
        walk: Walk | None = None,
        reach: float | None = None,
    ) -> None:
        super().__init__(OPPORTUNITY, creature, checked(why), target, details={"risk": []})
        self.moving, self.entering, self.walk = moving or entering or walk is not None, entering, walk
        self.foreseen = False
        """Whether it is only being tried for an excuse, so that nobody will see its details."""
        if reach is not None:
            self.details["reach"], self.reach = reach, None if reach == creature.reach else reach
        self._excuses: dict[str, Why] = {}
        self._ignored: dict[str, Why] = {}

    def excuse(self, name: str, because: Why) -> None:
        """There is no attack, unless some pack ignores the excuse of this name."""
        self._excuses.setdefault(name, checked(because))

    def ignore(self, name: str, because: Why) -> None:
        """That excuse does not count, whether it is made before this or after."""
        self._ignored[name] = checked(because)

    def judge(self, fight: Fight) -> Why | None:
        """Passes it through every pack, and gives the first excuse that stands."""
        for _, hook in fight._state.hooks["opening"]:
            hook(fight, self)
        self.remarks += [because for name, because in self._ignored.items() if name in self._excuses]
        return next((because for name, because in self._excuses.items() if name not in self._ignored), None)

    def affordable(self, fight: Fight) -> bool:
        return has_attack_left(fight, self.creature)


def has_attack_left(fight: Fight, creature: Creature) -> bool:
    """O7: one attack of opportunity a round, unless a pack says otherwise."""
    allowed = 1
    for _, hook in fight._state.hooks["attacks_a_round"]:
        allowed = hook(fight, creature, allowed)
    return creature.can_fight and fight.reactions_spent(creature) < allowed and fight.reaction_bar(creature) is None
