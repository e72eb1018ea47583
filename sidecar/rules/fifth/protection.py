"""The Protection fighting style. A tabletop lists it only while a shield is in hand."""

from sidecar.pack import Attack, Choice, Creature, Edge, Fight, Pack, Play, by_initiative, edition

pack = Pack(
    "protection",
    title="Protection",
    about="For its reaction, it gives disadvantage to an attack on an ally beside it.",
    author="the 5e rulebooks",
    standard=True,
    only_for_features=True,
    systems=["5e"],
)
PROTECTION = pack.feature("protection", "Protection", "It may shield an ally beside it, for its reaction")
WARD = pack.link("ward", "who is being protected", until="its next turn")

QUESTION = pack.question(
    "protection",
    "the Protection",
    title="{who:creature} may protect {target:creature}",
    help="For a reaction, {attacker:creature}'s attack has disadvantage.",
    labels={"take": "Protect"},
)
MAY = pack.reason("may", "{attacker:creature} attacks {target:creature}, who is beside {who:creature}")
PROTECTS = pack.reason("protects", "{who:creature} spends its reaction to protect {target:creature}", brief=True)
SHIELDED = pack.reason("shielded", "disadvantage: {who:creature} protects {target:creature}")


def protector(fight: Fight, attack: Attack) -> Creature | None:
    """K35: in 2024 it lasts until the protector's next turn, while the two stay side by side."""
    lasting = (one for one in WARD.to(attack.target) if one.can_fight and fight.next_to(one, attack.target))
    return attack.notes.get(pack) or next(lasting, None)


@pack.before_roll
def raise_the_shield(play: Play, attack: Attack) -> None:
    for me in by_initiative(PROTECTION.near(play.fight, attack.target)):
        if play.choose(offer, me, attack):
            play.spend_reaction(me, PROTECTS(who=me, target=attack.target), on=attack)
            attack.notes[pack] = me


def offer(fight: Fight, me: Creature, attack: Attack) -> Choice[str] | None:
    """K35: it must see an enemy make an attack roll against an ally within 5 ft of it."""
    attacker, target = attack.attacker, attack.target
    if attack.is_contest or not (me.is_ally_of(target) and me.is_enemy_of(attacker)) or protector(fight, attack):
        return None
    if not (me in PROTECTION and fight.can_react(me) and fight.next_to(me, target) and me.sees(attacker)):
        return None
    return Choice(QUESTION, me, MAY(who=me, **attack.names), ["take"], about=attack, details=attack.names)


@pack.on_modifiers
def shield(fight: Fight, attack: Attack, edge: Edge) -> None:
    if me := protector(fight, attack):
        edge.add(SHIELDED(who=me, target=attack.target), roll="disadvantage")


@pack.after_attack
def keep_it_raised(play: Play, attack: Attack) -> None:
    if pack in attack.notes and edition(play.fight) == "2024":
        play.set(WARD, attack.notes[pack], attack.target)
