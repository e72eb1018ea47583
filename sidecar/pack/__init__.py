"""Public: all that a pack imports. docs/packs.md is the tutorial, and docs/pack-reference.md the reference."""

from sidecar.board.creature import HELPLESS, SIZES, Creature
from sidecar.board.space import Position, Space
from sidecar.board.steps import CONSEQUENCES, Step
from sidecar.engine.actions.strides import Stride
from sidecar.engine.actions.walk import Walk
from sidecar.engine.history.facts import Why
from sidecar.engine.history.party import party_of
from sidecar.engine.history.reasons import Reason
from sidecar.engine.play.arena import Arena
from sidecar.engine.play.attack import Attack
from sidecar.engine.play.contents import PackError, Stance
from sidecar.engine.play.edge import Edge
from sidecar.engine.play.fields import Field, Setting
from sidecar.engine.play.fight import Fight
from sidecar.engine.play.play import Pick, Play, Rolled
from sidecar.engine.play.question import Check, Choice, Move, Offer, Question, Roll
from sidecar.engine.play.recorder import Upset
from sidecar.engine.play.state import Link, Links, State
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
from sidecar.pack.opening import OPPORTUNITY, Opening, has_attack_left
from sidecar.pack.provoking import by_initiative, cannot_react, cannot_strike, provoke, spare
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
    "SIZES",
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
    "party_of",
    "provoke",
    "spare",
    "walks_this_turn",
]
