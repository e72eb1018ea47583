"""The Pack Tactics of wolves, kobolds and their like."""

from sidecar.pack import Attack, Edge, Fight, Pack

pack = Pack(
    "pack_tactics",
    title="Pack Tactics",
    about="Advantage while an ally stands beside the target.",
    standard=True,
    only_for_features=True,
    systems=["5e"],
)
PACK_TACTICS = pack.feature(
    "pack-tactics", "Pack Tactics", "Advantage while an ally stands beside the target", sheet_names=["Pack Tactics"]
)

TOGETHER = pack.reason("together", "advantage: Pack Tactics, with {ally:creature} beside {target:creature}")
ALONE = pack.reason("alone", "Pack Tactics needs an ally able to fight beside {target:creature}")


@PACK_TACTICS.on_modifiers
def hunt_together(fight: Fight, attack: Attack, edge: Edge) -> None:
    """K11: advantage on any attack roll, while an ally able to fight is within 5 ft of the target."""
    me, target = attack.attacker, attack.target
    for ally in filter(me.is_ally_of, fight.near(target)):
        if ally is not target and ally.can_fight and fight.next_to(ally, target):
            edge.add(TOGETHER(ally=ally, target=target), roll="advantage")
            return
    edge.nothing(ALONE(target=target))
