"""What the rulebooks give every fight, and every house rule leans on. It is always on."""

from sidecar.board.creature import HELPLESS, Creature
from sidecar.engine.history.facts import Why
from sidecar.engine.play.attack import Attack
from sidecar.engine.play.fields import Field
from sidecar.engine.play.fight import Fight
from sidecar.engine.play.play import Play
from sidecar.engine.play.question import Check, Roll
from sidecar.pack.declaring import Pack

pack = Pack("basics", title="The basics", author="the rulebooks", unprefixed=True)
pack.on, pack.hidden_too = "always", True

STRENGTH, DEXTERITY = Check("str", "Strength", "save"), Check("dex", "Dexterity", "save")

SHIELD = pack.feature("shield", "Shield", "It wields a shield")
NO_MELEE = pack.feature("no_melee", "No melee attack", "It threatens nobody")
BLINDSIGHT = pack.feature(
    "blindsight", "Blindsight", "It needs no eyes, and finds the invisible and the hiding", sheet_names=["Blindsight"]
)
SWARM = pack.feature("swarm", "Swarm", "It shares its space with anyone, and gets past guards")
NO_PROVOKE = pack.feature(
    "no_provoke", "Does not provoke", "Its moving provokes nothing, as with Flyby", sheet_names=["Flyby"]
)
pack.feature(
    "ignores_difficult",
    "Ignores difficult terrain",
    "Such ground does not trouble it",
    passes_over=["difficult"],
    sheet_names=["Freedom of Movement"],
)
pack.feature(
    "ignores_nonmagical",
    "Ignores nonmagical difficult terrain",
    "Such ground troubles it only if it is magical",
    passes_over=["nonmagical"],
    sheet_names=["Land's Stride"],
)

DODGE = pack.stance("dodge", "Dodge", does="dodges", doing="dodging")
DISENGAGE = pack.stance("disengage", "Disengage", does="disengages", doing="disengaging", until="turn ends")
WITHDRAW = pack.stance("withdraw", "Withdraw", does="withdraws", doing="withdrawing")

DODGES = pack.reason("dodge.save", "advantage on Dexterity: {who:creature} is dodging")
ETHEREAL = pack.reason("barrier.ethereal", "{who:creature} is ethereal, and {other:creature} is not")
COVERED = pack.reason("barrier.cover", "{who:creature} has total cover")
BURIED = pack.reason("barrier.burrowing", "{who:creature} is burrowing, and {other:creature} is not")
NO_LINE = pack.reason("no_line", "A wall is in the way of {attacker:creature}'s shot at {target:creature}")
TOTAL_COVER = frozenset({"coverTotal", "total_cover"})


def edition(fight: Fight) -> str | None:
    """In 5e, "2014" or "2024"."""
    return (
        str((fight._state.rules.spec.get("conditions") or {}).get("edition", "2014")) if fight.system == "5e" else None
    )


def is_dodging(creature: Creature) -> bool:
    """C8: a dodger gains nothing while it is unable to move or fight."""
    return (creature in DODGE or "dodging" in creature.conditions) and creature.can_move and creature.can_fight


def is_helpless(creature: Creature) -> bool:
    """It fails every Strength and Dexterity save."""
    return not creature.conditions.isdisjoint(HELPLESS)


@pack.on_barrier
def out_of_touch(fight: Fight, creature: Creature, other: Creature) -> Why | None:
    """C14: nobody attacks one with total cover, and the ethereal meet only each other, as do the burrowing."""
    if not (creature.conditions or other.conditions):
        return None
    return _worlds_apart(creature, other) or (None if other.conditions.isdisjoint(TOTAL_COVER) else COVERED(who=other))


def _worlds_apart(creature: Creature, other: Creature) -> Why | None:
    for condition, reason in (("ethereal", ETHEREAL), ("burrowing", BURIED)):
        if (condition in creature.conditions) != (condition in other.conditions):
            who, rest = (creature, other) if condition in creature.conditions else (other, creature)
            return reason(who=who, other=rest)
    return None


@pack.on_sharing
def share_a_space(fight: Fight, creature: Creature, other: Creature) -> bool:
    """C13, C14: a swarm blocks no step and is blocked by nobody. Nor do two block who cannot touch."""
    return creature in SWARM or other in SWARM or _worlds_apart(creature, other) is not None


@pack.before_attack
def shoot_at_a_wall(play: Play, attack: Attack) -> None:
    """G13: a shot with no line past the walls is warned of."""
    fight, me, target = play.fight, attack.attacker, attack.target
    if attack.kind == "ranged" and fight.running and fight.has_map and not fight.map.has_line(me.space, target.space):
        play.warn(me, "no_line", NO_LINE(**attack.names))


@pack.on_roll
def dodge(fight: Fight, roll: Roll) -> None:
    """H2: a dodger has advantage on Dexterity saves."""
    if is_dodging(roll.creature):
        roll.advantage(DODGES(who=roll.creature), DEXTERITY)


@pack.shows("shield", "attack", Field("What the target's armour class loses with `ignore_shield`", int), private=True)
def shield(fight: Fight, attack: Attack) -> int | None:
    """W5: a shield is worth 1 in B/X and 2 elsewhere, unless the sheet says otherwise."""
    if attack.target not in SHIELD:
        return None
    return int(attack.target.figures["sheet"].get("shield", 1 if fight.system == "bx" else 2))


@pack.shows("dc", "attack", Field("For a 5e shove or grapple, the DC of the target's save", int))
def shove_dc(fight: Fight, attack: Attack) -> int | None:
    """C11: 8, plus the attacker's Strength modifier and proficiency."""
    if not attack.is_contest or fight.system != "5e":
        return None
    return 8 + attack.attacker.modifier("str") + int(attack.attacker.figures["proficiency"])


@pack.shows(
    "save",
    "attack",
    Field("For a 5e shove or grapple, the target's better save, if it gets one", ("str", "dex")),
    private=True,
)
def shove_save(fight: Fight, attack: Attack) -> str | None:
    """C11: the target makes the better of its two saves, unless it is helpless."""
    target = attack.target
    if not attack.is_contest or fight.system != "5e" or is_helpless(target):
        return None
    return "dex" if target.save_bonus("dex") > target.save_bonus("str") else "str"


@pack.shows("contest", "attack", Field("For a 2014 shove or grapple, whether the target can contest it", bool))
def shove_contest(fight: Fight, attack: Attack) -> bool | None:
    """C11: one who is unable to fight cannot."""
    return attack.target.can_fight if attack.is_contest and edition(fight) == "2014" else None
