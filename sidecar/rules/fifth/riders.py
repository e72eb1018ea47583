"""Staying in the saddle."""

from collections.abc import Sequence

from sidecar.pack import DEXTERITY, Choice, Creature, Fight, Pack, Play, Roll, Upset, edition, is_helpless

pack = Pack(
    "riders",
    title="Staying in the saddle",
    about="A rider saves or falls, when its mount is moved by force or either is knocked prone.",
    author="the 5e rulebooks",
    standard=True,
    systems=["5e"],
)
DC = 10
pack.words(
    upset={
        "moved": "its mount is moved by force",
        "rider": "it is knocked prone",
        "mount": "its mount falls",
        "down": "its mount goes down",
    }
)

SADDLE = pack.question(
    "saddle",
    "the save to stay mounted",
    title="{who:creature} must keep its seat",
    help="On a save of {dc} or more it stays in the saddle. Otherwise it lands prone beside its mount.",
    checks=[DEXTERITY],
    lapses="for the GM",
)
LEAP = pack.question(
    "leap",
    "the leap from the saddle",
    title="{who:creature} may leap clear of its falling mount",
    help="For its reaction it lands on its feet. Otherwise it lands prone.",
    labels={"leap": "Leap clear"},
    follows=SADDLE,
    lapses="for the GM",
)
MUST_SAVE = pack.reason("must_save", "{who:creature} must keep its seat, since {upset}: DC {dc}")
MAY_LEAP = pack.reason("may_leap", "{who:creature} is unseated, since its mount falls")
THROWN = pack.reason("thrown", "{who:creature} falls from the saddle: {upset}", brief=True)
LANDS_PRONE = pack.reason("lands_prone", "{who:creature} lands prone")
LEAPS = pack.reason("leaps", "{who:creature} leaps clear of its falling mount", brief=True)
REACTS = pack.reason("reacts", "{who:creature} spends its reaction to land on its feet")
STAYS_UP = pack.reason("stays_up", "{who:creature} keeps its seat, and so is not prone")


@pack.after_upsets
def unseat(play: Play, upsets: Sequence[Upset]) -> None:
    """K32: one save covers all that one rule has done to a rider and its mount."""
    riders: dict[Creature, str] = {}
    for creature, condition in upsets:
        if condition in ("dead", "unconscious"):
            riders |= {one: "down" for one in play.fight.creatures if one.figures["mount"] == creature.id}
        for rider in play.fight.saddle_mates(creature) if condition in (None, "prone", "unconscious") else ():
            is_concerned = rider.carrier and (condition is None or creature in (rider, rider.carrier))
            if is_concerned and riders.get(rider) != "down":
                upset = "moved" if condition is None else "rider" if creature is rider else "mount"
                riders[rider] = upset if condition else riders.get(rider, upset)
    for rider, upset in riders.items():
        if rider.in_play and play.fight.may_move(rider, pack.name):
            keep_seat(play, rider, upset)


def keep_seat(play: Play, rider: Creature, upset: str) -> None:
    """K32: a mount that is downed, or in 2014 falls, allows no save. The rider may leap clear for its reaction."""
    if upset == "down" or (upset == "mount" and edition(play.fight) == "2014"):
        if play.choose(leap, rider):
            play.spend_reaction(rider, REACTS(who=rider))
            play.dismount(rider, LEAPS(who=rider))
            return
    elif play.roll(save, rider, upset):
        if upset == "rider":
            play.end_condition(rider, "prone", STAYS_UP(who=rider))
        return
    if rider.figures["mount"]:
        play.dismount(rider, THROWN(who=rider, upset=upset))
        play.give_condition(rider, "prone", LANDS_PRONE(who=rider))


def save(fight: Fight, rider: Creature, upset: str) -> Roll | None:
    if rider.carrier is None or is_helpless(rider):
        return None
    return Roll(SADDLE, rider, MUST_SAVE(who=rider, upset=upset, dc=DC), DC, risks=["prone"])


def leap(fight: Fight, rider: Creature) -> Choice[str]:
    return Choice(
        LEAP, rider, MAY_LEAP(who=rider), ["leap"] if rider.figures["mount"] and fight.can_react(rider) else []
    )
