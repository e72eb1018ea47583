"""The ordinary flanking of 5e and 3.5."""

from sidecar.pack import Attack, Creature, Edge, Fight, Pack, Why

pack = Pack(
    "flanking",
    title="Flanking",
    about="Advantage (+2 in 3.5) when an ally stands opposite.",
    author="the 5e and 3.5 rulebooks",
    needs_map=True,
    explains_melee=True,
    for_flanking=lambda fight: True,
    unprefixed=True,
)
BONUS = pack.setting("bonus", "A number in place of the system's own benefit", None, least=0, most=20)

BETWEEN = "{attacker:creature} and {ally:creature} have {target:creature} between them"
ADVANTAGE = pack.reason("flanking.advantage", f"advantage: {BETWEEN}")
PLUS_TWO = pack.reason("flanking.bonus", f"+2: {BETWEEN}")
NUMBER = pack.reason("flanking.number", f"{{bonus:signed}}: {BETWEEN}")
ALONE = pack.reason("flanking.alone", "no bonus: no ally who threatens the target stands opposite")
NO_THREAT = pack.reason("flanking.no_threat", "no bonus: {attacker:creature} does not threaten {target:creature}")
UNSEEN = pack.reason("flanking.unseen", "no bonus: {attacker:creature} cannot see {target:creature}")
NOT_LEVEL = pack.reason("flanking.not_level", "no bonus: {attacker:creature} is not level with {target:creature}")
NOT_BESIDE = pack.reason("flanking.not_beside", "no bonus: {attacker:creature} does not stand beside {target:creature}")


@pack.on_modifiers
def flank(fight: Fight, attack: Attack, edge: Edge) -> None:
    """F1, F2: a melee attack gains when the attacker and an ally stand opposite. In 5e, both must be next to it."""
    if attack.kind != "melee":
        return
    attacker, target, within = attack.attacker, attack.target, None if fight.system == "3.5" else 5
    if hindrance := cannot_flank(fight, attacker, target, within):
        edge.add(hindrance)
        return
    here, why_not = fight.map.footing(attacker, target, within), ALONE()
    for ally in filter(attacker.is_ally_of, fight.threats_to(target)):
        if hindrance := cannot_flank(fight, ally, target, within):
            why_not = hindrance if fight.map.opposite(here, ally.space.cells, target) else why_not
        elif fight.map.opposite(here, fight.map.footing(ally, target, within), target):
            benefit(fight, attack, ally, edge)
            return
    edge.add(why_not)


def benefit(fight: Fight, attack: Attack, ally: Creature, edge: Edge) -> None:
    """F1, F2: advantage, or +2 in 3.5, unless the GM has set a number."""
    if (bonus := BONUS[fight]) is not None:
        edge.add(NUMBER(**attack.names, ally=ally, bonus=bonus), bonus)
    elif fight.system == "3.5":
        edge.add(PLUS_TWO(**attack.names, ally=ally), 2)
    else:
        edge.add(ADVANTAGE(**attack.names, ally=ally), roll="advantage")


def cannot_flank(fight: Fight, creature: Creature, target: Creature, within: float | None) -> Why | None:
    """F1, F2, G7: a flanker must threaten the target and be level with it, and outside 3.5 must see it."""
    if not fight.threatens(creature, target):
        hindrance = NO_THREAT
    elif fight.system != "3.5" and not creature.sees(target):
        hindrance = UNSEEN
    elif not fight.map.level(creature, target):
        hindrance = NOT_LEVEL
    elif not fight.map.footing(creature, target, within):
        hindrance = NOT_BESIDE
    else:
        return None
    return hindrance(attacker=creature, target=target)
