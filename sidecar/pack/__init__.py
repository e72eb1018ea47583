"""Public: all that a pack imports. docs/packs.md is the tutorial, and docs/pack-reference.md the reference."""

from sidecar.board.creature import HELPLESS, Creature
from sidecar.board.space import Position, Space
from sidecar.board.steps import CONSEQUENCES, Step
from sidecar.engine.arena import Arena
from sidecar.engine.attack import Attack
from sidecar.engine.contents import PackError, Stance
from sidecar.engine.edge import Edge
from sidecar.engine.facts import Why
from sidecar.engine.fields import Field, Setting
from sidecar.engine.fight import Fight
from sidecar.engine.play import Pick, Play, Rolled
from sidecar.engine.question import Check, Choice, Move, Offer, Question, Roll
from sidecar.engine.reasons import Reason
from sidecar.engine.recorder import Upset
from sidecar.engine.state import Link, Links, State
from sidecar.engine.strides import Stride
from sidecar.engine.walk import Walk
from sidecar.pack.basics import (
    DEXTERITY,
    DISENGAGE,
    DODGE,
    NO_MELEE,
    SHIELD,
    STRENGTH,
    SWARM,
    WITHDRAW,
    edition,
    is_dodging,
    is_helpless,
)
from sidecar.pack.common_conditions import GRAPPLED
from sidecar.pack.declaring import Pack
from sidecar.pack.features import Feature
from sidecar.pack.guard import Refusal
from sidecar.pack.openings import (
    OPPORTUNITY,
    Opening,
    by_initiative,
    cannot_react,
    cannot_strike,
    has_attack_left,
    provoke,
    spare,
)
from sidecar.pack.trails import walks_this_turn

__all__ = [
    "CONSEQUENCES",
    "DEXTERITY",
    "DISENGAGE",
    "DODGE",
    "GRAPPLED",
    "HELPLESS",
    "NO_MELEE",
    "OPPORTUNITY",
    "SHIELD",
    "STRENGTH",
    "SWARM",
    "WITHDRAW",
    "Arena",
    "Attack",
    "Check",
    "Choice",
    "Creature",
    "Edge",
    "Feature",
    "Field",
    "Fight",
    "Link",
    "Links",
    "Move",
    "Offer",
    "Opening",
    "Pack",
    "PackError",
    "Pick",
    "Play",
    "Position",
    "Question",
    "Reason",
    "Refusal",
    "Roll",
    "Rolled",
    "Setting",
    "Space",
    "Stance",
    "State",
    "Step",
    "Stride",
    "Upset",
    "Walk",
    "Why",
    "by_initiative",
    "cannot_react",
    "cannot_strike",
    "edition",
    "has_attack_left",
    "is_dodging",
    "is_helpless",
    "provoke",
    "spare",
    "walks_this_turn",
]
