"""5e's own advantage and disadvantage, since these rules knock creatures prone and have attacks rolled unasked."""

from sidecar.pack import DEXTERITY, DODGE, HELPLESS, Attack, Edge, Fight, Pack, Roll, is_dodging

pack = Pack(
    "conditions",
    title="5e conditions",
    about="Advantage and disadvantage for the prone, blinded, restrained, poisoned, helpless, dodging and unseen.",
    author="the 5e rulebooks",
    systems=["5e"],
)
pack.uses(DODGE, "Attacks on it have disadvantage, and it has advantage on Dexterity saves")

HAMPERED = pack.reason("hampered", "disadvantage: {who:creature} is {condition}")
EXPOSED = pack.reason("exposed", "advantage: {who:creature} is {condition}")
PRONE_NEAR = pack.reason("prone_near", "advantage: {who:creature} is prone, and within 5 ft")
PRONE_FAR = pack.reason("prone_far", "disadvantage: {who:creature} is prone, and more than 5 ft away")
CANNOT_SEE = pack.reason("cannot_see", "disadvantage: {attacker:creature} cannot see {target:creature}")
UNSEEN = pack.reason("unseen", "advantage: {target:creature} cannot see {attacker:creature}")
CROWDED = pack.reason("crowded", "disadvantage: {who:creature} shoots with {enemy:creature} beside it")
BLIND_DODGE = pack.reason("blind_dodge", "{target:creature} is dodging, but cannot see the attack coming")
TANGLED = pack.reason("tangled", "disadvantage on Dexterity: {who:creature} is restrained")


@pack.on_modifiers
def attacker(fight: Fight, attack: Attack, edge: Edge) -> None:
    """K16: a poisoned, prone or restrained attacker has disadvantage, and so has one who shoots beside an enemy."""
    me = attack.attacker
    for condition in sorted(me.conditions & {"poisoned", "prone", "restrained"}):
        edge.add(HAMPERED(who=me, condition=condition), roll="disadvantage")
    if attack.kind == "ranged" and (enemies := [one for one in fight.enemies_next_to(me) if one.sees(me)]):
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
    if exposed := it.conditions & (HELPLESS | {"restrained"}):
        edge.add(EXPOSED(who=it, condition=min(exposed)), roll="advantage")
    if "prone" in it.conditions and fight.next_to(attack.attacker, it):
        edge.add(PRONE_NEAR(who=it), roll="advantage")
    elif "prone" in it.conditions:
        edge.add(PRONE_FAR(who=it), roll="disadvantage")
    if is_dodging(it) and it.sees(attack.attacker):
        edge.add(HAMPERED(who=it, condition="dodging"), roll="disadvantage")
    elif is_dodging(it):
        edge.nothing(BLIND_DODGE(target=it))


@pack.on_roll
def saves(fight: Fight, roll: Roll) -> None:
    """K18: the restrained have disadvantage on Dexterity saves."""
    if "restrained" in roll.creature.conditions:
        roll.disadvantage(TANGLED(who=roll.creature), DEXTERITY)
