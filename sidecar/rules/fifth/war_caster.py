"""The War Caster feat."""

from sidecar.pack import OPPORTUNITY, Fight, Opening, Pack

pack = Pack(
    "war_caster",
    title="War Caster",
    about="An attack of opportunity for an enemy's movement can be spent on a spell.",
    standard=True,
    only_for_features=True,
    systems=["5e"],
)
WAR_CASTER = pack.feature(
    "war-caster", "War Caster", "It may cast a spell in place of an attack of opportunity", sheet_names=["War Caster"]
)

SPELL = pack.option(OPPORTUNITY, "spell", "Cast another spell")
MAY_CAST = pack.reason(
    "may_cast", "as a War Caster, {who:creature} may make it a melee spell attack, or cast another spell"
)
CASTS = pack.reason("casts", "{who:creature} spends its reaction on a spell at {target:creature}", brief=True)


@WAR_CASTER.on_opening
def offer_a_spell(fight: Fight, opening: Opening) -> None:
    """K10: only for movement, and only with the reaction itself. A melee spell attack is taken as any attack is."""
    if opening.moving and fight.can_react(opening.creature):
        opening.remarks.append(MAY_CAST(who=opening.creature))
        opening.may_be_spent_on(SPELL, CASTS(who=opening.creature, target=opening.target))
