"""The conditions that mean the same in every game, and those that have no bearing on whether an attack is made."""

from sidecar.board.creature import Creature
from sidecar.engine.history.facts import Why
from sidecar.engine.play.catalog import spoken
from sidecar.engine.play.fight import Fight
from sidecar.pack.basics import edition, pack

pack.condition("dead", "Dead", "It takes no part")
pack.condition("incapacitated", "Incapacitated", "It is unable to fight")
for _name in ("paralyzed", "petrified", "stunned", "unconscious"):
    pack.condition(_name, spoken(_name), "It is helpless: unable to fight or move")
pack.condition("restrained", "Restrained", "It is unable to move")
GRAPPLED = pack.condition("grappled", "Grappled", "It is unable to move", source="optional", until="its source goes")
pack.condition("prone", "Prone", "It is on the ground")
pack.condition("blinded", "Blinded", "It sees nobody, but by blindsight")
pack.condition("invisible", "Invisible", "Only a special sense finds it")
pack.condition("hiding", "Hiding", "Enemies do not see it, until it has attacked", until="it attacks")
pack.condition("dodging", "Dodging", "As if it had taken the Dodge")
pack.condition("flying", "Flying", "It passes over drops and difficult ground")
pack.condition("burrowing", "Burrowing", "It meets only those who are under the ground too")
pack.condition("ethereal", "Ethereal", "It meets only those who are ethereal too")
for _name in ("coverTotal", "total_cover"):
    pack.condition(_name, "Total cover", "Nobody can attack it")
pack.condition("surprised", "Surprised", "It cannot react until its first turn is over", until="its turn ends")
pack.condition("no_reactions", "No reactions", "It cannot react, as under Slow")

# As tabletops name them. Some change a roll, which the sheet sees to; none forbids an attack or hides its target.
HARMLESS = {
    *("bleeding", "bloodied", "burning", "concentrating", "cursed", "dazzled", "deafened", "dehydration", "diseased"),
    *("encumbered", "entangled", "exhausted", "exhaustion", "falling", "fatigued", "malnutrition", "marked"),
    *("poisoned", "shaken", "sickened", "silenced", "stable", "staggered", "suffocation", "transformed"),
}
for _name in sorted(HARMLESS):
    pack.condition(_name, spoken(_name), harmless=True)
pack.condition("heavilyEncumbered", "Heavily encumbered", harmless=True)
pack.condition("exceedingCarryingCapacity", "Overloaded", harmless=True)

SURPRISED = pack.reason("reaction.surprised", "{who:creature} is surprised, and cannot react")
UNABLE = pack.reason("reaction.barred", "{who:creature} is unable to react")


@pack.on_reaction
def cannot_react(fight: Fight, creature: Creature) -> Why | None:
    """C7: surprise costs the reaction, but not under the 2024 rules, nor in 3.5 with Combat Reflexes."""
    if "no_reactions" in creature.conditions:
        return UNABLE(who=creature)
    if "surprised" not in creature.conditions or edition(fight) == "2024":
        return None
    return None if fight.system == "3.5" and "combat_reflexes" in creature.features else SURPRISED(who=creature)
