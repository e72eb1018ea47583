"""What an attack does under ranks (R7, R10, R11, R15)."""

from sidecar.pack import NO_MELEE, Attack, Creature, Edge, Field, Fight, Play
from sidecar.rules.ranks.formation import RANK, is_monster, pack
from sidecar.rules.ranks.groups import WATCHING, break_away, close_in, group_of, is_reach_attack, together

FRONT_SHOT = pack.reason("ranks.front_shot", "disadvantage: {who:creature} shoots from the front rank")
MUST_MELEE = pack.reason(
    "ranks.must_melee",
    "{who:creature} is a front-rank monster with a melee attack, and should use it",
    without_figures="",
)
OUTREACHES = pack.reason(
    "ranks.reach_attack", "{attacker:creature} outreaches {target:creature}, and stays out of its group"
)


def is_melee_action(attack: Attack) -> bool:
    return attack.kind != "ranged" and attack.cause == "action"


@pack.before_attack
def leave_to_attack(play: Play, attack: Attack) -> None:
    """R11: attacking into another group is leaving one's own."""
    closes = is_melee_action(attack) and not is_reach_attack(attack) and not together(attack.attacker, attack.target)
    if closes and not break_away(play, attack.attacker, attack.target):
        play.lose(attack)


@pack.on_declaration
def close_or_reach(play: Play, attack: Attack) -> None:
    """R8, R10, R12: a melee attack joins its target, unless it is a reach attack, which watches it instead."""
    if is_melee_action(attack) and is_reach_attack(attack):
        play.set(WATCHING, attack.attacker, attack.target, OUTREACHES(**attack.names))
    elif is_melee_action(attack):
        attack.notes[pack] = close_in(play, attack.attacker, attack.target)


@pack.before_roll
def meet_the_charge(play: Play, attack: Attack) -> None:
    """Other packs may have something for one who closes in. If that fells it, its attack is lost."""
    if attack.notes.get(pack):
        was_able = attack.attacker.can_fight
        play.closed_in(attack.attacker)
        if was_able and not attack.attacker.can_fight:
            play.lose(attack)


@pack.on_declaration
def monsters_must_melee(play: Play, attack: Attack) -> None:
    """R7: a front-rank monster that has a melee attack should use it."""
    who = attack.attacker
    if attack.kind == "ranged" and RANK[who] == "front" and is_monster(play.fight, who) and who not in NO_MELEE:
        play.warn(who, "must_melee", MUST_MELEE(who=who))


@pack.on_modifiers
def shoot_from_the_front(fight: Fight, attack: Attack, edge: Edge) -> None:
    """R7: shots from the front rank have disadvantage."""
    if attack.kind == "ranged" and RANK[attack.attacker] == "front":
        edge.add(FRONT_SHOT(who=attack.attacker), roll="disadvantage")


@pack.shows(
    "protectors", "attack", Field("Under ranks, the allies who could protect the target", Creature, many=True), blank=[]
)
def protectors(fight: Fight, attack: Attack) -> list[Creature]:
    """R15: the target's front-rank allies in its group who can still react."""
    allies = filter(attack.target.is_ally_of, group_of(fight, attack.target))
    return [ally for ally in allies if RANK[ally] == "front" and fight.can_react(ally)]
