"""What the tests of several packs share."""

from tests.tabletop import Tabletop, foe, hero, spot

HELPLESS = ["paralyzed", "petrified", "stunned", "unconscious"]
UNABLE_TO_FIGHT = ["dead", "incapacitated", *HELPLESS]
HELD = ["grappled", "restrained"]
NO_CONDITIONS = {"conditions": None, "third_conditions": None}
"""Added to the rules, this leaves a house rule's modifiers as the only ones."""
ABSENT = [{"hidden": True}, {"conditions": ["dead"]}]


def having(*conditions):
    return {"conditions": list(conditions)}


def trait(*traits):
    return {"traits": list(traits)}


def duel(*others, ada=None, gnoll=None, rules=None, board=None, **settings):
    """Ada at (4, 4) faces the gnoll at (5, 4), so its rear is the column x = 6."""
    pair = hero("ada", (4, 4)) | (ada or {}), foe("gnoll", (5, 4)) | (gnoll or {})
    return Tabletop(rules or {"advance": settings}, *pair, *others, **(board or {}))


def reasons(attack):
    return [modifier["reason"] for modifier in attack["modifiers"]]


def option_ids(table):
    return [option["id"] for option in table.prompt["options"]]


def pushes(table):
    return {spot(o["target_to"]): o["consequence"] for o in table.prompt["options"] if "target_to" in o}


def suggestion(table):
    return spot(table.suggested["target_to"]), spot(table.suggested.get("attacker_to"))


def offer(table):
    """Who is offered a free attack, and on whom."""
    return (table.prompt["token"], table.prompt["target"]) if table.last["prompts"] else None


def decline_all(table):
    """Declines each offer in turn, and returns who was asked."""
    asked = []
    while table.asking:
        asked.append(table.prompt["token"])
        table.answer("decline")
    return asked


def strike(table, outcome="miss", **result):
    """Takes the open offer and reports the roll. Returns the attack as it was rolled."""
    attack = table.answer("take")["attack"]
    table.result(outcome, **result)
    return attack


def is_prone(table, token):
    return "prone" in table.token(token)["conditions"]


def warned(table):
    return [warning["message"] for warning in table.last["warnings"]]


def is_quiet(table):
    return not table.last["prompts"] and table.last["attack"] is None
