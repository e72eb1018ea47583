"""Cover from attacks of opportunity, in 3.5."""

from sidecar.pack import Fight, Opening, Pack

pack = Pack(
    "cover",
    title="Cover",
    about="A wall, a low wall or a corner keeps off an attack of opportunity.",
    standard=True,
    systems=["3.5"],
    needs_map=True,
)
CREATURES = pack.setting("creatures", "Whether a creature in between is cover from a reach attack", False)

COVERED = pack.reason("covered", "{target:creature} has cover from {attacker:creature}")


@pack.on_opening
def take_cover(fight: Fight, opening: Opening) -> None:
    """T3: a target with cover is safe from an attack of opportunity."""
    if fight.map.has_cover(opening.creature, opening.target, from_creatures=CREATURES[fight]):
        opening.excuse("cover", COVERED(attacker=opening.creature, target=opening.target))
