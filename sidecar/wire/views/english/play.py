"""What happens in play, in words."""

from sidecar.engine.history.reasons import Wording
from sidecar.wire.views.english.terms import ATTACK, ATTACKER, TARGET, WHO

ROLL = "{ability} {total} against DC {dc}"
DICE = "{natural} on the d20, {total} in all"
# The total would give a monster's attack bonus away.
ROLLS_FOR_PLAYERS = f"{ATTACKER} rolls {{natural}} on the d20{{target:unsaid}}"
UNEXPLAINED = "{bonus:edge}: the GM knows why"


PHRASES: dict[str, str | Wording] = {
    # Turns, moves and acts
    "turn.starts": f"Round {{round}}: {WHO}'s turn",
    "turn.done": f"{WHO} has finished",
    "obstacle.wall": "Crosses a wall or solid ground",
    "obstacle.edge": "Leaves the map",
    "obstacle.enemy": f"Goes through {WHO}",
    "obstacle.occupied": f"Ends in {WHO}'s space",
    "obstacle.drop": "Goes over a drop",
    "obstacle.trap": Wording("Comes upon {trap}", for_players=""),
    "obstacle.hazard": "Enters a hazard",
    "moves": Wording(f"{WHO} {{mode}} to {{to:square}}", for_players=f"{WHO} {{mode}}"),
    "carried": f"{WHO} goes with {{mount:creature}}",
    "snapped": Wording(f"{WHO} is snapped to {{to:square}} on the new grid", for_players=f"{WHO} fits the new grid"),
    "lands": f"{WHO} lands beside its mount",
    "falls": f"{WHO} is thrown at a height of {{feet}} ft. The fall is the GM's to apply",
    "trap.sprung": f"{WHO} comes upon {{trap}}",
    "condition.ends": f"{WHO} is no longer {{condition}}: {{ending}}",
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
    "reopen": f"Offer {WHO} {{question:question}}",
    "declined.silence": f"{WHO} lets {{question:question}} pass",
    "roll.passed": Wording(f"{WHO} makes {{question:question}}: {ROLL}", f"{WHO} makes {{question:question}}"),
    "roll.failed": Wording(f"{WHO} fails {{question:question}}: {ROLL}", f"{WHO} fails {{question:question}}"),
    "roll.made": Wording(
        f"{WHO} rolls {{question:question}}: {{ability}} {{total}}", f"{WHO} rolls {{question:question}}"
    ),
    "roll.passive": f"{WHO} gave no answer, so {{question:question}} counts as a roll of 10",
    "roll.silent_pass": f"{WHO} gave no answer, and {{question:question}} counts as made",
    "roll.silent_failure": f"{WHO} gave no answer, and fails {{question:question}}",
    "roll.reaction": f"{WHO} spends its reaction on {{question:question}}",
    "unsure.unknown": f"{WHO} is {{condition}}, which no rule here plays",
    "unsure.sourceless": f"{WHO} is {{condition}}, and it is not known by whom",
    "dc.set": "set by the GM",
    # What a square would change
    "change.drop": "over the edge",
    "change.hazard": "into a hazard",
    "change.difficult": "onto difficult ground",
    "change.blocked": "against an obstacle",
    "change.prone": f"{WHO} falls prone",
    "change.clear": "out of every enemy's reach",
    "change.unflanked": "out of the flank",
    "change.freed": f"{WHO} is no longer {{condition}}",
    "change.gets.on": f"{WHO} gets {{bonus:edge}} against {TARGET}",
    "change.down_to.on": f"{WHO} is down to {{bonus:edge}} against {TARGET}",
    "change.loses.on": f"{WHO} loses {{bonus:edge}} against {TARGET}",
    # As earlier releases stored them.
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
    "attack.grapples": f"{ATTACKER}'s grapple on {TARGET} succeeds",
    "attack.grapple_fails": f"{ATTACKER}'s grapple on {TARGET} fails",
    "attack.downs": f"{WHO} is {{condition}}",
    "attack.cancelled": f"{ATTACK} is taken back",
    "attack.dropped": f"{ATTACK} got no result and is dropped",
    "attack.lost": f"{ATTACKER} can no longer strike, and loses the attack on {TARGET}",
    "attack.critical": "It is a critical hit{attacker:unsaid}{target:unsaid}",
    "attack.amended.to": f"The result of {ATTACK} is amended to {{verdict}}",
    "attack.amended": f"The result of {ATTACK} is amended",
    "attack.no_part": "one of the two takes no part in the fight",
    "attack.hidden": f"{ATTACKER} is hidden, and the house rules pass over it",
    "attack.too_big": f"{TARGET} is two or more sizes larger than {ATTACKER}, and too big to shove",
    "attack.too_big_to_hold": f"{TARGET} is two or more sizes larger than {ATTACKER}, and too big to grapple",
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
    # Overrides
    "exempt": Wording(f"{WHO} is exempt from {{rule:rule}}", without_figures=""),
    "override.modifier": Wording(f"{WHO}'s attacks have {{bonus:edge}} ({{label}}) {{until}}", without_figures=""),
    "override.modifier_against": Wording(
        f"{WHO}'s attacks on {TARGET} have {{bonus:edge}} ({{label}}) {{until}}", without_figures=""
    ),
    "override.modifier_on": Wording(f"Attacks on {WHO} have {{bonus:edge}} ({{label}}) {{until}}", without_figures=""),
    "modifier.on_nobody": "A modifier needs a token, a target, or both",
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
}

BRIEFS = {
    "roll.passed": f"{WHO} makes {{question:question}}",
    "roll.failed": f"{WHO} fails {{question:question}}",
    "roll.silent_pass": f"{WHO} makes {{question:question}}",
    "roll.silent_failure": f"{WHO} fails {{question:question}}",
    "override.roll_result": f"The GM rules {WHO}'s roll a {{result}}",
}
"""Those that are in the record, as it words them."""
