"""5e's own conditions, since these rules knock creatures prone and have attacks rolled unasked."""

from itertools import pairwise

from sidecar.pack import (
    DEXTERITY,
    DODGE,
    GRAPPLED,
    HELPLESS,
    Attack,
    Creature,
    Edge,
    Fight,
    Pack,
    Play,
    Roll,
    Walk,
    Why,
    edition,
    is_dodging,
)

pack = Pack(
    "conditions",
    title="5e conditions",
    about="Advantage and disadvantage for conditions and for sight, and what fear and charm forbid.",
    author="the 5e rulebooks",
    standard=True,
    hidden_too=True,
    systems=["5e"],
)
pack.setting("edition", "Which rules of 5e are played", "2014", choices=("2014", "2024"))
pack.uses(DODGE, "Attacks on it have disadvantage, and it has advantage on Dexterity saves")

POISONED = pack.condition("poisoned", "Poisoned", "Its attacks and checks have disadvantage")
FRIGHTENED = pack.condition("frightened", "Frightened", "Disadvantage while it sees the source", source="needed")
CHARMED = pack.condition("charmed", "Charmed", "It cannot attack the source", source="needed")
CROSSBOW_EXPERT = pack.feature(
    "crossbow-expert",
    "Crossbow Expert",
    "No disadvantage for shooting beside an enemy",
    sheet_names=["Crossbow Expert"],
)

HAMPERED = pack.reason("hampered", "disadvantage: {who:creature} is {condition}")
AFRAID = pack.reason("afraid", "disadvantage: {who:creature} is frightened, and sees {source:creature}")
OUT_OF_SIGHT = pack.reason("out_of_sight", "{who:creature} is frightened, but does not see what it fears")
HELD_BY_ANOTHER = pack.reason("held_by_another", "disadvantage: {who:creature} is grappled by someone else")
EXPOSED = pack.reason("exposed", "advantage: {who:creature} is {condition}")
PRONE_NEAR = pack.reason("prone_near", "advantage: {who:creature} is prone, and within 5 ft")
PRONE_FAR = pack.reason("prone_far", "disadvantage: {who:creature} is prone, and more than 5 ft away")
CRITICAL = pack.reason("critical", "a hit is critical: {who:creature} is {condition}, and within 5 ft")
CANNOT_SEE = pack.reason("cannot_see", "disadvantage: {attacker:creature} cannot see {target:creature}")
UNSEEN = pack.reason("unseen", "advantage: {target:creature} cannot see {attacker:creature}")
CROWDED = pack.reason("crowded", "disadvantage: {who:creature} shoots with {enemy:creature} beside it")
AT_EASE = pack.reason("at_ease", "{who:creature} shoots as well with {enemy:creature} beside it, thanks to a feat")
DODGING = pack.reason("dodging", "disadvantage: {who:creature} is dodging")
BLIND_DODGE = pack.reason("blind_dodge", "{target:creature} is dodging, but cannot see the attack coming")
TANGLED = pack.reason("tangled", "disadvantage on Dexterity: {who:creature} is restrained")
NEARER = pack.reason("nearer", "{who:creature} is frightened of {source:creature}, and may not walk closer")
SMITTEN = pack.reason("charmed", "{who:creature} is charmed by {source:creature}, and cannot attack it")


@pack.on_modifiers
def attacker(fight: Fight, attack: Attack, edge: Edge) -> None:
    """K16, K21, K24: what hampers an attacker."""
    me = attack.attacker
    if not me.conditions:
        return
    for condition in sorted(me.conditions & {POISONED, "prone", "restrained"}):
        edge.add(HAMPERED(who=me, condition=condition), roll="disadvantage")
    if because := fear(me):
        edge.add(because, roll="disadvantage")
    elif FRIGHTENED in me.conditions:
        edge.nothing(OUT_OF_SIGHT(who=me))
    if edition(fight) == "2024" and (grapplers := me.sources(GRAPPLED)) and attack.target not in grapplers:
        edge.add(HELD_BY_ANOTHER(who=me), roll="disadvantage")


@pack.on_modifiers
def shoot_in_melee(fight: Fight, attack: Attack, edge: Edge) -> None:
    """K16: a shot beside an enemy who sees it has disadvantage, but with Crossbow Expert or 2024's Sharpshooter."""
    me = attack.attacker
    if attack.kind == "ranged" and (enemies := [one for one in fight.enemies_next_to(me) if one.sees(me)]):
        if me in CROSSBOW_EXPERT or ("sharpshooter" in me.features and edition(fight) == "2024"):
            edge.add(AT_EASE(who=me, enemy=enemies[0]))
        else:
            edge.add(CROWDED(who=me, enemy=enemies[0]), roll="disadvantage")


@pack.on_modifiers
def sight(fight: Fight, attack: Attack, edge: Edge) -> None:
    """K17: not seeing the target is a disadvantage, and not being seen by it an advantage."""
    if not attack.attacker.sees(attack.target):
        edge.add(CANNOT_SEE(**attack.names), roll="disadvantage")
    if not attack.target.sees(attack.attacker):
        edge.add(UNSEEN(**attack.names), roll="advantage")


@pack.on_modifiers
def target(fight: Fight, attack: Attack, edge: Edge) -> None:
    """K18: the helpless and restrained are easier to hit, the prone only from close by, and a dodger harder."""
    it = attack.target
    if it.conditions:
        is_close = fight.next_to(attack.attacker, it)
        if exposed := it.conditions & (HELPLESS | {"restrained"}):
            edge.add(EXPOSED(who=it, condition=min(exposed)), roll="advantage")
        if it.is_prone:
            edge.add((PRONE_NEAR if is_close else PRONE_FAR)(who=it), roll="advantage" if is_close else "disadvantage")
        if is_close and (limp := it.conditions & {"paralyzed", "unconscious"}):
            edge.critical(CRITICAL(who=it, condition=min(limp)))
    if is_dodging(it):
        if it.sees(attack.attacker):
            edge.add(DODGING(who=it), roll="disadvantage")
        else:
            edge.nothing(BLIND_DODGE(target=it))


@pack.on_roll
def saves_and_checks(fight: Fight, roll: Roll) -> None:
    """K18, K21: the restrained have disadvantage on Dexterity saves, and the poisoned and frightened on checks."""
    me = roll.creature
    if "restrained" in me.conditions:
        roll.disadvantage(TANGLED(who=me), DEXTERITY)
    because = HAMPERED(who=me, condition=POISONED) if POISONED in me.conditions else fear(me)
    if because and (checks := [check for check in roll.question.checks if check.kind != "save"]):
        roll.disadvantage(because, *checks)


def fear(me: Creature) -> Why | None:
    """K21: fear hampers it while it sees a source, or has none."""
    if FRIGHTENED not in me.conditions:
        return None
    if not (sources := me.sources(FRIGHTENED)):
        return HAMPERED(who=me, condition=FRIGHTENED)
    return next((AFRAID(who=me, source=source) for source in sources if me.sees(source)), None)


@pack.on_walk_start
def keep_away(play: Play, walk: Walk) -> None:
    """K21: a walk on which it comes closer to a source is warned of."""
    for me in play.fight.saddle_mates(walk.mover):
        for source in me.sources(FRIGHTENED):
            spaces = [me.space, *walk.ahead] if source.in_play and source.space.level == me.space.level else []
            if any(
                now < before for before, now in pairwise(play.fight.map.distance(at, source.space) for at in spaces)
            ):
                play.warn(me, "frightened", NEARER(who=me, source=source))


@pack.on_closing
def join_what_it_fears(play: Play, me: Creature) -> None:
    """K21: with no map, that is joining the source's melee."""
    for source in me.sources(FRIGHTENED):
        if play.fight.next_to(me, source):
            play.warn(me, "frightened", NEARER(who=me, source=source))


@pack.on_truce
def charmed(fight: Fight, me: Creature, other: Creature) -> Why | None:
    """K22: it does not threaten its charmer, so it is offered no attack on it."""
    return SMITTEN(who=me, source=other) if CHARMED in me.conditions and other in me.sources(CHARMED) else None


@pack.before_attack
def attack_the_charmer(play: Play, attack: Attack) -> None:
    if because := charmed(play.fight, attack.attacker, attack.target):
        play.warn(attack.attacker, "cannot_attack", because)
