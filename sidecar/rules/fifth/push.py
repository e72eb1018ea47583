"""The Push weapon mastery of 2024."""

from sidecar.pack import Attack, Choice, Fight, Pack, Play, Step

pack = Pack(
    "push",
    title="Push mastery",
    about="A hit with such a weapon may push a Large or smaller target up to 10 ft.",
    standard=True,
    systems=["5e"],
    after=["advance"],
)
PUSH = pack.tag("push", "Push", "A hit may push a Large or smaller target up to 10 ft")
FEET = 10

QUESTION = pack.question(
    "push",
    "the Push",
    title="{who:creature} may Push {target:creature} away",
    help="{target:creature} goes up to 10 ft straight back, with no save. Otherwise it stays.",
    labels={"square": "Push", "away": "Push it out of the melee"},
    lapses="for anyone",
)
MAY = pack.reason("may", "{attacker:creature} hit {target:creature} with a weapon that has Push")
PUSHES = pack.reason("pushes", "{attacker:creature}'s Push drives {who:creature} back", brief=True)
TOO_LARGE = pack.reason("too_large", "{attacker:creature} cannot Push: {target:creature} is larger than Large")
NO_ROOM = pack.reason("no_room", "{attacker:creature} cannot Push: {target:creature} can go no farther")


@pack.on_hit
def push(play: Play, attack: Attack) -> None:
    """K15: it comes after the Advance, whether or not that was Halted, and nothing resists it."""
    if PUSH not in attack.tags or attack.is_contest or not attack.target.in_play:
        return
    pick, reason = play.choose(how_far, attack), PUSHES(attacker=attack.attacker, who=attack.target)
    if pick and isinstance(pick.option, Step):
        play.shift(pick.option, reason)
    elif pick:
        play.push(attack.target, attack.attacker, FEET, reason)
    elif pick is None and attack.target.in_play and not play.fight.exempt(attack.attacker, pack.name):
        play.note((TOO_LARGE if is_too_large(attack) else NO_ROOM)(**attack.names))


def is_too_large(attack: Attack) -> bool:
    return attack.target.body.size in ("huge", "gargantuan")


def how_far(fight: Fight, attack: Attack) -> Choice[Step | str] | None:
    """K15: up to 10 ft straight away, as far as is open. With no map, it leaves the attacker's group."""
    me, target = attack.attacker, attack.target
    if is_too_large(attack) or not (me.can_fight and target.in_play and fight.may_move(target, pack.name)):
        return None
    options: list[Step | str] = []
    if fight.has_map:
        options += reversed(fight.map.push(target, me, FEET))
    elif fight.next_to(me, target):
        options.append("away")
    return Choice(QUESTION, me, MAY(**attack.names), options, about=attack, details={"target": target})
