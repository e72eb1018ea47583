"""The engine's own reasons in words; a pack has its own. A stored code is never removed and never gains a figure."""

from sidecar.engine.reasons import Wording

WHO, ATTACKER, TARGET = "{who:creature}", "{attacker:creature}", "{target:creature}"
ATTACK = f"{ATTACKER}'s attack on {TARGET}"
ROLL = "{ability} {total} against DC {dc}"
DICE = "{natural} on the d20, {total} in all"
# The total would give a monster's attack bonus away.
ROLLS_FOR_PLAYERS = f"{ATTACKER} rolls {{natural}} on the d20{{target:unsaid}}"
UNEXPLAINED = "{bonus:edge}: the GM knows why"

_PHRASES: dict[str, str | Wording] = {
    # Turns, moves and acts
    "turn.starts": f"Round {{round}}: {WHO}'s turn",
    "turn.done": f"{WHO} has finished",
    "obstacle.wall": "Crosses a wall or solid ground",
    "obstacle.edge": "Leaves the map",
    "obstacle.enemy": f"Goes through {WHO}",
    "obstacle.drop": "Goes over a drop",
    "obstacle.hazard": "Enters a hazard",
    "moves": Wording(f"{WHO} {{mode}} to {{to:square}}", for_players=f"{WHO} {{mode}}"),
    "carried": f"{WHO} goes with {{mount:creature}}",
    "snapped": Wording(f"{WHO} is snapped to {{to:square}} on the new grid", for_players=f"{WHO} fits the new grid"),
    "walk.stops": f"{WHO}'s walk ends here",
    "enters.drop": f"{WHO} goes over a drop. The fall is the GM's to apply",
    "enters.hazard": f"{WHO} enters a hazard. Its damage is the GM's to apply",
    "immune": f"{WHO} cannot be made {{condition}}",
    "stance.taken": f"{WHO} {{stance:does}}",
    "stance.ends": f"{WHO} is no longer {{stances:doing}}",
    "stance.late": f"{WHO} said so late: {{question:question}} was already up for {{asked:creature}}",
    "reaction.on_attack": f"{WHO} spends a reaction on the attack",
    "reaction.on_other": f"{WHO} spends its reaction",
    "reaction.refunded": f"{WHO} gets the reaction back",
    "orders.token": Wording(f"{WHO}'s standing orders: {{orders}}", without_figures=""),
    "orders.side": Wording("Standing orders for {side}: {orders}", for_players=""),
    # Questions
    "declined.choice": f"{WHO} declines {{question:question}}",
    "declined.order": Wording(
        f"{WHO} declines {{question:question}}, by standing order", f"{WHO} declines {{question:question}}"
    ),
    "declined.silence": f"{WHO} lets {{question:question}} pass",
    "roll.passed": Wording(f"{WHO} makes {{question:question}}: {ROLL}", f"{WHO} makes {{question:question}}"),
    "roll.failed": Wording(f"{WHO} fails {{question:question}}: {ROLL}", f"{WHO} fails {{question:question}}"),
    "roll.silent_pass": f"{WHO} gave no answer, and {{question:question}} counts as made",
    "roll.silent_failure": f"{WHO} gave no answer, and fails {{question:question}}",
    "roll.reaction": f"{WHO} spends its reaction on {{question:question}}",
    "dc.set": "set by the GM",
    # What a square would change
    "change.drop": "over the edge",
    "change.hazard": "into a hazard",
    "change.difficult": "onto difficult ground",
    "change.blocked": "against an obstacle",
    "change.prone": f"{WHO} falls prone",
    "change.clear": "out of every enemy's reach",
    "change.unflanked": "out of the flank",
    "change.gets": f"{WHO} gets {{bonus:edge}}",
    "change.down_to": f"{WHO} is down to {{bonus:edge}}",
    "change.loses": f"{WHO} loses {{bonus:edge}}",
    # Attacks
    "attack.declared": f"{ATTACKER} {{kind}} {TARGET}{{cause:cause}}",
    "attack.modifier": f"For {ATTACKER}'s attack{{target:unsaid}}, {{because:reason}}",
    "attack.rolls": Wording(f"{ATTACKER} rolls {DICE}{{target:unsaid}}", for_players=ROLLS_FOR_PLAYERS),
    "attack.rolls_against": Wording(
        f"{ATTACKER} rolls {DICE} against AC {{against}}{{target:unsaid}}", for_players=ROLLS_FOR_PLAYERS
    ),
    "attack.hits": f"{ATTACKER} hits {TARGET}",
    "attack.damages": f"{ATTACKER} hits {TARGET} for {{damage}}",
    "attack.misses": f"{ATTACKER} misses {TARGET}",
    "attack.shoves": f"{ATTACKER}'s shove on {TARGET} succeeds",
    "attack.shove_fails": f"{ATTACKER}'s shove on {TARGET} fails",
    "attack.downs": f"{WHO} is {{condition}}",
    "attack.cancelled": f"{ATTACK} is taken back",
    "attack.dropped": f"{ATTACK} got no result and is dropped",
    "attack.lost": f"{ATTACKER} can no longer strike, and loses the attack on {TARGET}",
    "attack.amended": f"The result of {ATTACK} is amended",
    "attack.no_part": "one of the two takes no part in the fight",
    "attack.too_big": f"{TARGET} is two or more sizes larger than {ATTACKER}, and too big to shove",
    "no_bonus": "no bonus: {because:reason}",
    "withheld": UNEXPLAINED,
    "reach.too_far": Wording(
        f"{TARGET} is {{feet}} ft from {ATTACKER}, beyond a reach of {{reach}} ft",
        f"{TARGET} is beyond {ATTACKER}'s reach",
    ),
    "reach.too_close": Wording(
        f"{TARGET} is too close for {ATTACKER}, whose reach begins at {{reach}} ft",
        f"{TARGET} is too close for {ATTACKER}",
    ),
    "reach.wall": f"a wall is between {ATTACKER} and {TARGET}",
    "reach.other_level": f"{ATTACKER} and {TARGET} are on different levels",
    # The GM
    "exempt": Wording(f"{WHO} is exempt from {{rule:rule}}", without_figures=""),
    "override.modifier": Wording(f"{WHO}'s attacks have {{bonus:edge}} ({{label}}) {{until}}", without_figures=""),
    "override.modifier_against": Wording(
        f"{WHO}'s attacks on {TARGET} have {{bonus:edge}} ({{label}}) {{until}}", without_figures=""
    ),
    "override.applies": Wording("{bonus:edge}: {label}", without_figures=UNEXPLAINED),
    "override.shown": "{bonus:edge}: {label}",
    "override.pin": Wording(f"{WHO} is corrected: {{fields}}", for_players=""),
    "override.gives": Wording(f"The GM gives {WHO} {{feature:feature}}", without_figures=""),
    "override.takes": Wording(f"The GM takes {{feature:feature}} from {WHO}", without_figures=""),
    "override.ends": "An override ends: {what:reason}",
    "override.refunds": f"The GM gives {WHO} its reaction back",
    "override.spends": f"The GM spends {WHO}'s reaction",
    "override.roll_dc": f"The GM sets {WHO}'s roll at DC {{dc}}",
    "override.roll_result": f"The GM rules {WHO}'s roll a {{result}}",
    "override.cancels": "The GM drops what was open",
    "override.pauses": "The GM pauses the house rules",
    "override.resumes": "The GM resumes the house rules",
    "override.finishes": "The GM ends the fight, and with it stances and all that the rules remember",
    "edit.adds": f"{WHO} joins the fight",
    "edit.removes": f"{WHO} is removed",
    "edit.gives": f"{WHO} is {{condition}}",
    "edit.ends": f"{WHO} is no longer {{condition}}",
    "edit.door": "A door is {door}",
    "edit.shows": f"{WHO} comes into sight",
    "edit.hides": Wording(f"{WHO} is hidden from the players", for_players=""),
    "edit.places": f"{WHO} is moved",
    "edit.figures": Wording(f"The GM changes {WHO}'s {{figures}}", for_players=""),
    "edit.initiative": "Initiative is rolled",
    "edit.board": Wording("The GM changes {part}", for_players=""),
    "edit.rules": Wording("The GM changes the rules", for_players=""),
    "rules.set": "The rules are {system}, with {packs:rule}",
    "rules.off": "{rule:rule} is switched off",
    "rules.dropped": "{rule:rule} is switched off, which drops {slots:state}",
    "pack.failed": Wording(
        'The house rule "{rule}" met an error, and is switched off for this fight. {problem}',
        for_players="{rule:rule} is switched off",
    ),
    "pack.missing": Wording(
        'The house rule "{rule}" is not installed, so it is off. Put it back and restart the sidecar, or choose '
        "this fight's rules again to do without it",
        for_players="",
    ),
    "dropped": "The rules no longer keep this{who:unsaid}",
    "dropped.paused": "What was open is dropped, since play moved on during the pause",
    "dropped.overtaken": "The board has changed too much under what was open, so that is dropped",
    "dropped.failed": "What was open is dropped, since one of its rules has failed",
    "taken_back": "Taken back",
    "undone": "Undone: {what:reason}. Hit points are yours to restore",
    "undone.harmless": "Undone: {what:reason}",
    "diverged": "A rule has changed since the open action began, so that action ends here",
    "step.attack": ATTACK,
    "step.move": f"{WHO}'s move",
    "step.turn": f"the start of {WHO}'s turn",
    "step.act": f"{WHO}'s act ({{action}})",
    "step.done": f"the end of {WHO}'s turn",
    "step.edit": "an edit ({what:reason})",
    "step.edits": "an edit ({what:reason}, and more)",
    "step.override": Wording("the GM's override ({op:override})", for_players="an override"),
    # Refusals
    "refused.unknown_token": 'There is no token "{id}" in this fight',
    "refused.not_known": "There is no such token in this fight",
    "refused.not_yours": f"{WHO} is not yours to play",
    "refused.not_asked": "This is somebody else's to answer",
    "refused.gm_only": "Only the GM may send {type}",
    "refused.busy": f"Play is waiting on {WHO} to settle {{question:question}}",
    "refused.busy_gm": "Play is waiting on the GM",
    "refused.own_target": "A creature cannot be its own target",
    "refused.cannot_fight": f"{WHO} is not able to fight",
    "refused.reaction_spent": f"{WHO} has already spent its reaction",
    "refused.long_path": "A path may be at most {most} cells long, gaps filled in",
    "refused.many_tokens": "A fight may have at most {most} tokens",
    "refused.many_players": "A fight's tokens may have at most {most} different owners",
    "refused.many_overrides": f"{WHO} already has {{most}} overrides; remove one first",
    "refused.many_rolls": "A hit may have damage from at most {most} sources",
    "refused.too_much": "Too many creatures or walls are within reach of each other to work this out. Thin them out, "
    "shorten the reach or the path, or pause the rules",
    "refused.same_id": 'Two tokens have the id "{id}"',
    "refused.set_and_removed": 'The token "{id}" is both changed and removed',
    "refused.new_token": 'There is no token "{id}" in this fight; a new one needs its side and position',
    "refused.no_position": 'The token "{id}" needs a position (at): these rules are played on a map',
    "refused.between_hexes": 'The position of "{id}" must be a hex, in whole axial coordinates [q, r]',
    "refused.cells_off_hexes": 'The token "{id}" lists cells, which only hex maps support; give width and length',
    "refused.long_on_hexes": 'On hexes, the token "{id}" must list its cells, since it is not as long as it is wide',
    "refused.no_mount": 'The token "{id}" rides "{mount}", which is not in this fight',
    "refused.riding_mount": 'The token "{id}" is part of a stack of riders; a mount cannot itself ride',
    "refused.unknown_override": 'There is no override "{id}"',
    "refused.unknown_command": 'No house rule has "{name}"',
    "refused.pack_off": '"{name}" belongs to {rule:rule}, which is not on',
    "refused.pack_failed": Wording(
        'The house rule "{rule}" met an error, so nothing was done. {problem}',
        for_players='The house rule "{rule}" met an error, so nothing was done',
    ),
    "refused.status": "The fight is already {status}",
    "refused.ended": "The fight has ended; the GM can resume it",
    "refused.nothing_open": "Nothing is open",
    "refused.nothing_to_undo": "There is nothing left to undo",
    "refused.stale_prompt": "That question is no longer open",
    "refused.stale_attack": "That attack is no longer open, and can no longer be amended",
    "refused.unknown_option": 'There is no option "{option}"; there are {options}',
    "refused.no_total": "A roll needs its total",
    "refused.unjudged": "There is no armour class to judge this roll by; say whether it hits",
    "refused.stale_turn": "That turn is already over",
    "refused.others_turn": "A player can end only their own creature's turn",
    "refused.driven_turns": "This fight's tabletop keeps the order of turns",
    "refused.nobody_left": "Nobody is left to take a turn",
    "refused.no_roll": "No roll is open",
    "refused.diverged": "A rule has changed or gone since this action began. The GM can cancel it, which keeps what "
    "has happened, or undo it",
}
PHRASES = {code: words if isinstance(words, Wording) else Wording(words) for code, words in _PHRASES.items()}

FIGURES = {
    "ac": "AC",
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
}
WORDS = {
    "system": {"bx": "B/X"},
    "mode": {"walk": "walks", "step": "steps", "forced": "is moved", "teleport": "teleports", "place": "is moved"},
    "kind": {"melee": "attacks", "ranged": "shoots at", "shove": "shoves"},
    "part": {
        "map": "the map",
        "grid": "the grid",
        "walls": "the walls",
        "terrain": "the terrain",
        "title": "the title",
        "picture": "the map's picture",
        "by_sides": "whether sides act together",
        "side_orders": "the sides' standing orders",
    },
    "door": {"open": "opened"},
    "figures": FIGURES,
    "fields": FIGURES,
    "until": {"attack": "for one attack", "turn": "for this turn", "removed": "until removed"},
}
"""By figure, the words for its values. A value that is not here stands as it is."""

UNSEEN = "someone unseen"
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
}
OWN_STEP, OTHERS_STEP = (", and step {}", "Step {}"), (", drawing it {}", "Draw it {}")
"""A second move: joined to the first, and by itself."""
STAY = "Stay put"

BRIEFS = {
    "roll.passed": f"{WHO} makes {{question:question}}",
    "roll.failed": f"{WHO} fails {{question:question}}",
    "roll.silent_pass": f"{WHO} makes {{question:question}}",
    "roll.silent_failure": f"{WHO} fails {{question:question}}",
    "override.roll_result": f"The GM rules {WHO}'s roll a {{result}}",
}
"""Those that are in the record, as it words them."""
