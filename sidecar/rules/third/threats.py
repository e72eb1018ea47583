"""Who threatens nobody in 3.5, and who cannot be flanked."""

from sidecar.pack import GRAPPLED, SWARM, Attack, Creature, Edge, Fight, Pack, Why

pack = Pack(
    "threats",
    title="Who threatens nobody",
    about="The grappled, the dazed and their like threaten nobody, and some creatures cannot be flanked.",
    standard=True,
    systems=["3.5"],
    after=["engagement", "flanking"],
)
UNFLANKABLE = pack.feature(
    "unflankable",
    "Cannot be flanked",
    "As an ooze, an elemental, or with Improved Uncanny Dodge",
    sheet_names=["Improved Uncanny Dodge", "All-Around Vision", "Amorphous"],
)
UNTHREATENING = {GRAPPLED} | {
    pack.condition(name, name.title(), "It threatens nobody")
    for name in ("dazed", "nauseated", "cowering", "panicked", "helpless")
}
pack.condition("disabled", "Disabled", harmless=True)

HARMLESS = pack.reason("harmless", "{who:creature} is {what}, and threatens nobody")
NO_FLANKS = pack.reason("no_flanks", "{who:creature} cannot be flanked")


@pack.on_threat
def threaten_nobody(fight: Fight, creature: Creature) -> Why | None:
    """T1: swarms, both parties to a grapple, and those with any of these conditions threaten nobody."""
    if conditions := creature.conditions & UNTHREATENING:
        return HARMLESS(who=creature, what=min(conditions))
    if creature.victims(GRAPPLED):
        return HARMLESS(who=creature, what="grappling")
    return HARMLESS(who=creature, what="a swarm") if creature in SWARM else None


@pack.on_modifiers
def no_flanks(fight: Fight, attack: Attack, edge: Edge) -> None:
    """T2: swarms and the unflankable cannot be flanked, nor is there a bonus for engagement, which stands in for it."""
    if attack.target in SWARM or attack.target in UNFLANKABLE:
        for rule in ("flanking", "engagement"):
            edge.cancel(rule, NO_FLANKS(who=attack.target))
