"""The pack, its settings, and what an Advance, a Halt and a Slip all ask of the attack that they follow."""

from sidecar.pack import DODGE, Attack, Fight, Pack

pack = Pack(
    "advance",
    title="Advance and Slip",
    about="A hit may drive the target back a step, unless it Halts; a miss lets the defender Slip aside.",
    author="Larry2233, after BakaEngel",
    after=["opportunity"],  # O9: the attacks that one provokes come before its Advance or Slip.
    needs_map=True,
    unprefixed=True,
)
OBLIGATORY = pack.setting("obligatory", "Whether an Advance or melee Slip must be taken", False)
RANGED_SLIP = pack.setting("ranged_slip", "Whether a ranged miss allows a Slip", False)
FAMILIARS = pack.setting("familiars", "Whether a familiar Advances with its caster's size", False)
HALT_DC = pack.setting(
    "halt_dc", "A Halt's DC: half the damage, or 8 + CR or proficiency", "damage", choices=("damage", "proficiency")
)
ON_OPPORTUNITY = pack.setting("on_opportunity", "Whether attacks of opportunity give an Advance or Slip", True)
OBSTACLES = pack.setting(
    "obstacles",
    "Whether a foe may be pushed into trouble at will, or only when cornered",
    "allowed",
    choices=("allowed", "cornered"),
)
WHEN = pack.setting(
    "when", "Whether any hit allows an Advance, or only a critical one", "hit", choices=("hit", "critical")
)
SLIPS = pack.setting("slip", "Whether a miss allows a Slip", True)

pack.uses(DODGE, "Picks its own square when pushed, and has advantage on a Dexterity Halt")


def size_lead(fight: Fight, attack: Attack) -> int:
    """A11: how many sizes larger the attacker is, or with `familiars` its caster. A rider counts as its mount."""
    caster = attack.caster if FAMILIARS[fight] else None
    return (caster or attack.attacker).size_rank - attack.target.body.size_rank


def manoeuvring(fight: Fight, attack: Attack) -> bool:
    """A1, C2, O9, W4: only enemies in play and still in reach do so, and after no free attack but a granted one."""
    attacker, target = attack.attacker, attack.target
    if attack.offer and not (ON_OPPORTUNITY[fight] and (attack.cause == "opportunity" or not attack.offer.free)):
        return False
    takes_part = target.in_play or (attack.downed and target.present and not target.hidden)
    return (
        takes_part
        and attacker.in_play
        and attacker.is_enemy_of(target)
        and attacker.body is not target.body
        and not (attack.downed and target.carrier)
        and target.at is not None
        and fight.may_move(target, pack.name)
        and (
            attack.kind == "ranged" or fight.map.in_reach(attacker.space, target.space, attack.reach, attack.min_reach)
        )
    )
