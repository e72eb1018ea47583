"""What brings a flier down."""

from collections.abc import Sequence

from sidecar.pack import Creature, Fight, Pack, Play, Why, edition

pack = Pack(
    "flying",
    title="Falling out of the air",
    about="A flier that is knocked prone or stopped passes over nothing, and you are told that it falls.",
    author="the 5e rulebooks",
    standard=True,
    systems=["5e"],
)
FALLING = pack.state("falling", bool, "who is known to be falling")

CANNOT_FLY = pack.reason("cannot_fly", "it is {state}{who:unsaid}")
FALLS = pack.reason("falls", "{who:creature} falls out of the air: {because:reason}. The fall is the GM's to apply")


@pack.on_flight
def come_down(fight: Fight, me: Creature) -> Why | None:
    """K31: unless it hovers, it cannot fly when prone or unable to move, nor in 2024 when unable to fight."""
    if "hover" in me.features:
        return None
    if me.is_prone:
        return CANNOT_FLY(who=me, state="prone")
    if not me.can_move and (me.speed or me.fly):
        return CANNOT_FLY(who=me, state="not able to move")
    return CANNOT_FLY(who=me, state="not able to fight") if me.is_incapacitated and edition(fight) == "2024" else None


@pack.on_board_change
def tell_of_a_fall(play: Play, changed: Sequence[Creature] | None) -> None:
    for one in play.fight.creatures if changed is None else changed:
        if one.is_aloft or one in FALLING:
            because = play.fight.downfall(one) if one.is_aloft and one.carrier is None else None
            if because and one.present and not FALLING[one]:
                play.notice(FALLS(who=one, because=because))
            play.set(FALLING, one, because is not None)
