"""Changes to the board and the rules, and what is taken back, in words."""

from sidecar.engine.history.reasons import Wording
from sidecar.wire.views.english.terms import ATTACK, WHO

OFF = "{rule:rule} is switched off"
NOW_AND_WAS = "{now:reason}, where it was rolled with {was:reason}"

PHRASES: dict[str, str | Wording] = {
    "token.odd": f"{WHO} has an odd sheet or token: {{changes}}.",
    "token.counts_as": "{odd} {was} counts as {now}",
    "token.left_out": "{name} is left out of the house rules. {because}",
    "edit.adds": f"{WHO} joins the fight",
    "edit.removes": f"{WHO} is removed",
    "edit.gives": f"{WHO} is {{condition}}",
    "edit.ends": f"{WHO} is no longer {{condition}}",
    "edit.source": f"{WHO} is {{condition}} by {{sources:creatures}}",
    "edit.door": "A door is {door}",
    "edit.shows": f"{WHO} comes into sight",
    "edit.hides": Wording(f"{WHO} is hidden from the players", for_players=""),
    "edit.places": f"{WHO} is moved",
    "edit.figures": Wording(f"The GM changes {WHO}'s {{figures}}", for_players=""),
    "edit.initiative": "Initiative is rolled{who:unsaid}{other:unsaid}",
    "edit.board": Wording("The GM changes {part}", for_players=""),
    "edit.rules": Wording("The GM changes the rules", for_players=""),
    "turn.passed": Wording("Passed over while hidden: {tokens:creatures}", for_players=""),
    "rules.set": "The rules are {system}, with {packs:rule}",
    "rules.off": OFF,
    "rules.dropped": Wording(f"{OFF}, which drops {{slots:state}}", for_players=OFF),
    "rules.lapsed": Wording(f"{OFF}, which drops {{slots:state}}", for_players=""),
    "pack.failed": Wording(
        'The house rule "{rule}" met an error, and is switched off for this fight. {problem}',
        for_players=OFF,
    ),
    "pack.missing": Wording(
        'The house rule "{rule}" is not installed, so it is off. Put it back and restart the sidecar, or choose '
        "this fight's rules again to do without it",
        for_players="",
    ),
    "setting.narrowed": Wording(
        '{rule:rule} no longer allows {was} for "{setting}", so it is {now}. Choose this fight\'s rules again to '
        "keep that or pick another",
        for_players="",
    ),
    "dropped": "The rules no longer keep this{who:unsaid}",
    "dropped.paused": "What was open is dropped, since play moved on during the pause",
    "dropped.overtaken": "The board has changed too much under what was open, so that is dropped",
    "dropped.failed": "What was open is dropped, since one of its rules has failed",
    "taken_back": "Taken back",
    "undone": "Undone: {what:reason}. Hit points are yours to restore",
    "undone.harmless": "Undone: {what:reason}",
    "redone": "Redone: {what:reason}. Its damage is yours to apply again",
    "redone.harmless": "Redone: {what:reason}",
    "brought_back": "Brought back",
    "undone.left": Wording(f"Left as the tabletop has since set it: {WHO}'s {{figures}}", for_players=""),
    "undone.left_many": Wording("Left as the tabletop has since set them: {count} more creatures", for_players=""),
    "undone.left_board": Wording("Left as the tabletop has since set it: {part}", for_players=""),
    "undone.left_off": Wording(f"Left off the board, since the tabletop has removed it: {WHO}", for_players=""),
    "undone.left_on": Wording(f"Left as the tabletop has since placed it anew: {WHO}", for_players=""),
    "amended.hit": Wording(f"{ATTACK} now has {NOW_AND_WAS}, so it hits. Apply its damage", for_players=""),
    "amended.miss": Wording(f"{ATTACK} now has {NOW_AND_WAS}, so it misses. Restore the hit points", for_players=""),
    "amended.hit.counted": Wording(f"{ATTACK} now has {NOW_AND_WAS}, so it hits", for_players=""),
    "amended.miss.counted": Wording(f"{ATTACK} now has {NOW_AND_WAS}, so it misses", for_players=""),
    "amended.edge": Wording(f"{ATTACK} now has {NOW_AND_WAS}. Amend it if that changes its result", for_players=""),
    "edge": "{bonus:edge}",
    "edge_shield": "{bonus:edge}, past the shield",
    "edge_critical": "{bonus:edge}, critical on a hit",
    "edge_shield_critical": "{bonus:edge}, past the shield and critical on a hit",
    "diverged": "A rule has changed since the open action began, so that action ends here",
    "replayed": Wording(
        "This action began under an earlier version, whose rules differed, and goes on by the new ones. Restore the "
        "hit points of any attack that no longer stands",
        for_players="",
    ),
    "step.attack": ATTACK,
    "step.move": f"{WHO}'s move",
    "step.turn": f"the start of {WHO}'s turn",
    "step.act": f"{WHO}'s act ({{action}})",
    "step.done": f"the end of {WHO}'s turn",
    "step.edit": "an edit ({what:reason})",
    "step.edits": Wording("an edit ({what:reason}, and more)", for_players="an edit ({what:reason})"),
    "step.override": Wording("the GM's override ({op:override})", for_players="an override{who:unsaid}"),
}
