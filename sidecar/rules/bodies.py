"""Senses and ways of moving that some creatures have, in any system."""

from sidecar.pack import Fight, Pack, Roll

pack = Pack(
    "bodies",
    title="Senses and footing",
    about="Truesight, See Invisibility, hovering and Sure-Footed.",
    standard=True,
    only_for_features=True,
)

# K19: these see the invisible, unless blinded, and their players then know of them.
pack.feature("truesight", "Truesight", "It sees the invisible", sees_invisible=True, sheet_names=["True Seeing"])
pack.feature(
    "see-invisibility",
    "See Invisibility",
    "It sees the invisible",
    sees_invisible=True,
    sheet_names=["See Invisibility"],
)
# K20
pack.feature("hover", "Hover", "It passes over drops and difficult ground", passes_over=["drop", "difficult"])
SURE_FOOTED = pack.feature(
    "sure-footed", "Sure-Footed", "Advantage on a save against being knocked prone", sheet_names=["Sure-Footed"]
)

KEEPS_ITS_FEET = pack.reason("sure_footed", "advantage: {who:creature} is Sure-Footed")


@SURE_FOOTED.on_roll
def keep_its_feet(fight: Fight, roll: Roll) -> None:
    """K14: in 5e, advantage on a save whose failure would leave it prone."""
    if "prone" in roll.risks and fight.system == "5e":
        roll.advantage(KEEPS_ITS_FEET(who=roll.creature))
