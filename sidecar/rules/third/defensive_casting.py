"""Casting on the defensive, in 3.5."""

from sidecar.pack import Check, Creature, Field, Fight, Pack, Play, Roll

pack = Pack(
    "defensive_casting",
    title="Casting defensively",
    about="A Concentration check, to cast without provoking.",
    standard=True,
    systems=["3.5"],
)
CONCENTRATION = pack.question(
    "concentration",
    "the Concentration check",
    title="{who:creature} casts defensively",
    help="On {dc} or more the spell is cast. Otherwise it is lost. Either way it provokes nothing.",
    checks=[Check("concentration", "Concentration", "skill")],
)
CASTS = pack.reason("casts", "{who:creature} casts defensively: DC {dc} (15 + a spell of level {level})")
SPELL_CAST = pack.reason("cast", "{who:creature} casts the spell, and provokes nothing")
SPELL_LOST = pack.reason("lost", "{who:creature} loses the spell, and provokes nothing")


def is_able(fight: Fight, creature: Creature) -> bool:
    return creature.can_fight


@pack.act(
    "cast_defensively",
    "Cast defensively",
    "Rolls Concentration, and provokes nothing",
    fields={"level": Field("The spell's level", int, label="Spell level", least=0, most=9)},
    when=is_able,
    moves_on=True,
)
def cast(play: Play, me: Creature, level: int) -> None:
    """T5: it provokes nothing, and a failure loses the spell."""
    rolled = play.roll(concentrate, me, level)
    if rolled is not None:
        play.notice((SPELL_CAST if rolled else SPELL_LOST)(who=me))


def concentrate(fight: Fight, me: Creature, level: int) -> Roll:
    """T5: DC 15 + the spell's level."""
    return Roll(CONCENTRATION, me, CASTS(who=me, dc=15 + level, level=level), 15 + level)
