"""Shield Bash: a house rule, and the pack that docs/packs.md builds."""

from sidecar.pack import STRENGTH, Creature, Field, Fight, Pack, Play, Refusal, Roll

pack = Pack(
    "shield_bash",
    title="Shield Bash",
    about="Once a turn, bash a foe beside you. It makes a Strength save or is driven back.",
    api=1,
)

# The feature, and what the pack remembers
BASHER = pack.feature("shield-bash", "Shield Bash", "Once a turn it may bash a foe beside it")
FEET = pack.setting("feet", "How far a bash drives its target", 10, least=5, most=30)
HAS_BASHED = pack.state("has_bashed", bool, "who has bashed this turn", until="turn ends")

# The words
BASHES = pack.reason("bashes", "{attacker:creature} bashes {who:creature}: DC {dc}")
DRIVES = pack.reason("drives", "{attacker:creature}'s bash drives {who:creature} back")
NO_ROOM = pack.reason("no_room", "{who:creature} has nowhere to be driven")
CANNOT = pack.reason("cannot", "{who:creature} cannot bash now")
TOO_FAR = pack.reason("too_far", "{who:creature} is not close enough to bash")

# The roll
BRACE = pack.question(
    "brace",
    "the save against the bash",
    title="{who:creature} braces against {attacker:creature}'s shield",
    help="On a save of {dc} or more, nobody moves. Otherwise {who:creature} is driven back.",
    checks=[STRENGTH],
)


def brace(fight: Fight, me: Creature, target: Creature) -> Roll | None:
    """While the two stand side by side, the target saves against 12 + the basher's Strength modifier."""
    if not (me.can_fight and fight.next_to(me, target)):
        return None
    dc = 12 + me.modifier("str")
    return Roll(BRACE, target, BASHES(attacker=me, who=target, dc=dc), dc, details={"attacker": me})


# The act, and the push
def can_bash(fight: Fight, me: Creature) -> bool:
    return me in BASHER and me.can_fight and not HAS_BASHED[me]


@pack.act("bash", "Bash", "Drives back a foe beside it", fields={"target": Field("The foe", Creature)}, when=can_bash)
def bash(play: Play, me: Creature, target: Creature) -> None:
    """Once a turn, a foe beside it must save or be pushed straight back."""
    if not can_bash(play.fight, me):
        raise Refusal(CANNOT(who=me))
    if target is me or not play.fight.next_to(me, target):
        raise Refusal(TOO_FAR(who=target))
    play.set(HAS_BASHED, me, True)
    saved = play.roll(brace, me, target)
    if saved is None or saved:
        return
    if not play.push(target, me, FEET[play.fight], DRIVES(attacker=me, who=target)):
        play.notice(NO_ROOM(who=target))
