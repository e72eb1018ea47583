"""The words that sentences are put together from."""

WHO, ATTACKER, TARGET = "{who:creature}", "{attacker:creature}", "{target:creature}"
ATTACK = f"{ATTACKER}'s attack on {TARGET}"

FIGURES = {
    "at": "position",
    "ac": "AC",
    "hp": "hit points",
    "strikes": "attacks in a turn",
    "portrait": "picture",
    "to_hit": "attack bonus",
    "str_save": "Strength save",
    "dex_save": "Dexterity save",
    "str_mod": "Strength modifier",
    "dex_mod": "Dexterity modifier",
    "min_reach": "shortest reach",
    "reaches": "other reaches",
    "fly": "flying speed",
    "cr": "challenge rating",
    "immune": "immunities",
    "hidden": "hidden",
    "owners": "players",
    "cells": "space",
    "orders": "standing orders",
    "always_numbered": "numbering",
}
WORDS = {
    "system": {"bx": "B/X"},
    "mode": {"walk": "walks", "step": "steps", "forced": "is moved", "teleport": "teleports", "place": "is moved"},
    "kind": {"melee": "attacks", "ranged": "shoots at", "shove": "shoves", "grapple": "grabs at"},
    "part": {
        "map": "the map",
        "grid": "the grid",
        "rules": "the rules",
        "tabletop": "its tabletop",
        "walls": "the walls",
        "terrain": "the terrain",
        "title": "the title",
        "picture": "the map's picture",
        "by_sides": "whether sides act together",
        "side_orders": "the sides' standing orders",
    },
    "verdict": {"hit": "a hit", "miss": "a miss", "critical": "a critical hit", "cancelled": "no attack"},
    "door": {"open": "opened"},
    "figures": FIGURES,
    "fields": FIGURES,
    "odd": FIGURES
    | {"ac": "armour class", "proficiency": "proficiency bonus", "shield": "shield bonus"}
    | {"escape_dc": "escape DC", "cells": "size in hexes"},
    "until": {
        "attack": "for one attack",
        "turn": "for this turn",
        "next_turn": "until its next turn",
        "removed": "until removed",
    },
    "condition": {"no_reactions": "barred from reacting", "no_opportunity": "barred from attacks of opportunity"},
    "ending": {
        "its turn starts": "its turn has started",
        "its turn ends": "its turn has ended",
        "its source's turn starts": "the turn of the one who caused it has started",
        "its source's turn ends": "the turn of the one who caused it has ended",
        "it attacks": "it has attacked",
        "its source goes": "the one who caused it has gone",
    },
    "trap": {"difficult": "difficult ground", "hazard": "a hidden hazard", "drop": "a hidden drop"},
}
"""By figure, the words for its values. A value that is not here stands as it is."""

UNSEEN = "someone unseen"
SOMETHING = "Something"
UNSURE = "You are asked because {}."
WITHHELD = "The GM knows why"
NOTHING = "none"
AN_ATTACK = "an attack"
COUNTS = ("{name} counts {weight}", "{name} {weight}")
AND = " and "

DECLINE, GO, GONE = "Decline", "Go", "The house rule that asked this is not installed. The GM can cancel it."
COMPASS = ("east", "south-east", "south", "south-west", "west", "north-west", "north", "north-east")
GROUND = {
    "open": "",
    "hazard": ", into a hazard",
    "difficult": ", onto difficult ground",
    "drop": ", over the edge",
    "blocked": ", against an obstacle",
    "held": ", though it cannot move",
}
OWN_STEP, OTHERS_STEP = (", and step {}", "Step {}"), (", drawing it {}", "Draw it {}")
"""A second move: joined to the first, and by itself."""
STAY = "Stay put"
