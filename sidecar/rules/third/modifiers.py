"""The attack modifiers of 3.5 that depend on where everyone is."""

from sidecar.pack import Attack, Creature, Edge, Fight, Pack, Play

pack = Pack(
    "third_conditions",
    title="3.5 attack modifiers",
    about="Being prone, shooting into melee, and charging.",
    author="the 3.5 rulebook",
    standard=True,
    hidden_too=True,
    systems=["3.5"],
)
PRECISE_SHOT = pack.feature(
    "precise-shot", "Precise Shot", "No penalty for shooting into melee", sheet_names=["Precise Shot"]
)
CHARGE = pack.tag("charge", "Charge", "+2 to hit, and -2 to its armour class until its next turn")
CHARGED = pack.state("charged", bool, "who has charged", until="its next turn")

FROM_THE_GROUND = pack.reason("prone_attacker", "-4: {who:creature} is prone")
PRONE_IN_MELEE = pack.reason("prone_near", "+4: {who:creature} is prone, and this is a melee attack")
PRONE_AT_RANGE = pack.reason("prone_far", "-4: {who:creature} is prone, and this is a ranged attack")
INTO_MELEE = pack.reason("into_melee", "-4: {target:creature} is in melee with {ally:creature}")
CHARGES = pack.reason("charges", "+2: {who:creature} charges")
OFF_BALANCE = pack.reason("charged", "+2: {who:creature} has charged, which lowers its armour class")


@pack.on_modifiers
def prone(fight: Fight, attack: Attack, edge: Edge) -> None:
    """T7."""
    if attack.kind == "melee" and attack.attacker.is_prone:
        edge.add(FROM_THE_GROUND(who=attack.attacker), -4)
    if attack.target.is_prone and attack.kind == "melee":
        edge.add(PRONE_IN_MELEE(who=attack.target), 4)
    elif attack.target.is_prone:
        edge.add(PRONE_AT_RANGE(who=attack.target), -4)


@pack.on_modifiers
def into_melee(fight: Fight, attack: Attack, edge: Edge) -> None:
    """T7: the target is in melee with an ally of the shooter's, and has no part 10 ft or more from that ally."""
    if attack.kind == "ranged" and attack.attacker not in PRECISE_SHOT:
        for ally in filter(attack.attacker.is_ally_of, fight.near(attack.target)):
            if is_in_melee(fight, ally, attack.target):
                edge.add(INTO_MELEE(target=attack.target, ally=ally), -4)
                return


def is_in_melee(fight: Fight, ally: Creature, target: Creature) -> bool:
    if not (fight.threatens(ally, target) or (ally.can_fight and fight.threatens(target, ally))):
        return False
    parts = map(target.space.only, target.space.cells if fight.has_map else ())
    return all(fight.map.distance(ally.space, part) < 10 for part in parts)


@pack.on_modifiers
def charge(fight: Fight, attack: Attack, edge: Edge) -> None:
    """T8."""
    if CHARGE in attack.tags and attack.kind == "melee":
        edge.add(CHARGES(who=attack.attacker), 2)
    if attack.target in CHARGED:
        edge.add(OFF_BALANCE(who=attack.target), 2)


@pack.on_declaration
def lose_balance(play: Play, attack: Attack) -> None:
    if CHARGE in attack.tags and attack.kind != "ranged" and play.fight.round is not None:
        play.set(CHARGED, attack.attacker, True)
