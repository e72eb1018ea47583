"""The barbarian's Reckless Attack."""

from sidecar.pack import Attack, Edge, Fight, Pack, edition

pack = Pack(
    "reckless",
    title="Reckless Attack",
    about="Advantage on its melee attacks, and on those against it.",
    author="the 5e rulebooks",
    standard=True,
    hidden_too=True,
    systems=["5e"],
)
RECKLESS = pack.stance(
    "reckless",
    "Reckless",
    does="attacks recklessly",
    doing="reckless",
    hint="Advantage on its melee attacks, and on attacks against it until its next turn",
)
ATTACKS = pack.reason("attacks", "advantage: {who:creature} attacks recklessly")
EXPOSED = pack.reason("exposed", "advantage: {who:creature} has been reckless")


@pack.on_modifiers
def throw_caution_aside(fight: Fight, attack: Attack, edge: Edge) -> None:
    """K34: its own advantage is for this turn, or in 2024 lasts as long as the risk does."""
    me = attack.attacker
    if attack.kind == "melee" and me in RECKLESS:
        is_its_turn = fight.has_turn(me) or (fight.round is None and not attack.offer)
        if is_its_turn or edition(fight) == "2024":
            edge.add(ATTACKS(who=me), roll="advantage")
    if attack.target in RECKLESS:
        edge.add(EXPOSED(who=attack.target), roll="advantage")
