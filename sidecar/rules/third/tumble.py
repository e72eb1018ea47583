"""Tumbling past enemies, in 3.5."""

from sidecar.pack import Check, Creature, Fight, Opening, Pack, Play, Roll, Walk

pack = Pack(
    "tumble",
    title="Tumble",
    about="A check for each enemy, at half speed, to move without provoking.",
    standard=True,
    systems=["3.5"],
    after=["opportunity"],
)
TUMBLING = pack.stance(
    "tumble",
    "Tumble",
    does="tumbles",
    doing="tumbling",
    hint="Rolls to get past each enemy this turn",
    until="turn ends",
)
PAST_DC, THROUGH_DC, FOR_EACH_BEFORE = 15, 25, 2

TRIED = pack.links("tried", "whom each has tried to tumble past", until="turn ends")
PAST = pack.links("past", "whom each has tumbled past", until="turn ends")
THROUGH = pack.links("through", "whom each has tumbled through", until="turn ends")
FEET = pack.state("feet", float, "the feet tumbled this turn", until="turn or walk ends")

TUMBLE = pack.question(
    "tumble",
    "the Tumble",
    title="{who:creature} may Tumble past {attacker:creature}",
    help="On {dc} or more there is no attack. Otherwise {attacker:creature} may strike.",
    labels={"decline": "Just walk"},
    checks=[Check("tumble", "Tumble", "skill")],
)
BASIS = "DC {dc} ({base}, and 2 for each of {before} before it)"
TUMBLES_PAST = pack.reason("past", f"{{who:creature}} tumbles past {{attacker:creature}}: {BASIS}")
TUMBLES_THROUGH = pack.reason("through", f"{{who:creature}} tumbles through {{attacker:creature}}'s space: {BASIS}")
TUMBLE.retell(
    TUMBLES_THROUGH,
    "{who:creature} may Tumble through {attacker:creature}",
    "On {dc} or more there is no attack. Otherwise {attacker:creature} may strike, and {who:creature} stops short.",
)
TUMBLED = pack.reason("tumbled", "{who:creature} has tumbled past")
STOPS_SHORT = pack.reason("stops_short", "{who:creature} fails to tumble through {target:creature}, and stops short")
TOO_FAST = pack.reason(
    "too_fast", "{who:creature} has tumbled {feet} ft, and half its speed is {most} ft", without_figures=""
)


def goes_through(fight: Fight, opening: Opening) -> bool:
    ahead = opening.walk.ahead if opening.walk else []
    return any(fight.map.overlap(space, opening.creature.space) for space in ahead)


@pack.on_opening
def already_past(fight: Fight, opening: Opening) -> None:
    """T4: a success excuses that enemy's openings for the turn. To go through its space takes the higher DC."""
    me = opening.target
    if opening.moving and me in PAST and opening.creature in (THROUGH if goes_through(fight, opening) else PAST)[me]:
        opening.excuse("tumble", TUMBLED(who=me))


@pack.before_offer
def tumble(play: Play, opening: Opening) -> None:
    """T4: each enemy that its moving would provoke calls for a roll."""
    me, enemy = opening.target, opening.creature
    rolled = play.roll(check, opening) if opening.moving else None
    if rolled is None:
        return
    through = goes_through(play.fight, opening)
    play.add(TRIED, me, enemy)
    if rolled:
        play.add(PAST, me, enemy)
    if rolled and through:
        play.add(THROUGH, me, enemy)
    elif through and opening.walk:
        opening.walk.notes.setdefault(pack, []).append(enemy)


def check(fight: Fight, opening: Opening) -> Roll | None:
    """T4: DC 15, or 25 through its space, and 2 more for each enemy before it. Nobody tumbles past the unseen."""
    me, enemy, through = opening.target, opening.creature, goes_through(fight, opening)
    if me not in TUMBLING or not enemy.can_fight or (enemy.is_concealed and not me.sees(enemy)):
        return None
    base, before = THROUGH_DC if through else PAST_DC, sum(one is not enemy for one in TRIED[me])
    dc = base + FOR_EACH_BEFORE * before
    reason = (TUMBLES_THROUGH if through else TUMBLES_PAST)(who=me, attacker=enemy, dc=dc, base=base, before=before)
    return Roll(TUMBLE, me, reason, dc, may_decline=True, about=enemy, details={"attacker": enemy})


@pack.before_step
def stop_short(play: Play, walk: Walk) -> None:
    """T4: one who fails to tumble through an enemy stops before its space."""
    enemies: list[Creature] = walk.notes.get(pack, [])
    for enemy in enemies:
        if enemy.can_fight and not walk.stopped and play.fight.map.overlap(walk.entering, enemy.space):
            play.notice(STOPS_SHORT(who=walk.mover, target=enemy))
            walk.stop()


@pack.after_step
def count_feet(play: Play, walk: Walk) -> None:
    if walk.mover in TUMBLING:
        play.set(FEET, walk.mover, FEET[walk.mover] + walk.feet)


@pack.on_walk_end
def half_speed(play: Play, walk: Walk) -> None:
    """T4: tumbling more than half its speed is warned of."""
    feet, most = round(FEET[walk.mover], 3), play.fight.speed(walk.mover.body, walk.mover.body.speed) / 2
    if feet > most and not walk.stopped:
        play.warn(walk.mover, "too_far", TOO_FAST(who=walk.mover, feet=feet, most=most))
