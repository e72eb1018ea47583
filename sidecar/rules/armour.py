"""Which way armour class runs, in B/X."""

from sidecar.pack import Creature, Fight, Pack

pack = Pack(
    "armour",
    title="Armour class",
    about="Whether a roll is judged against ascending or descending armour class.",
    author="the B/X rulebooks",
    standard=True,
    systems=["bx"],
)
ARMOUR_CLASS = pack.setting(
    "armour_class", "Whether a better armour class is higher or lower", "ascending", choices=("ascending", "descending")
)
TO_HIT_ZERO = 19


@pack.on_armour
def needed(fight: Fight, creature: Creature, armour: int) -> int:
    """B1: an attack bonus of 0 hits armour class 0 on a 19."""
    return TO_HIT_ZERO - armour if ARMOUR_CLASS[fight] == "descending" else armour
