"""Asks the geometry a question the way a tabletop would: through a pack that depends on it."""

from tests.tabletop import Tabletop, foe, hero, spot

HEX = {"kind": "hex"}
GRIDLESS = {"kind": "gridless"}


def placed(at, **fields):
    return {"at": list(at), **fields}


def out_of_reach(ada, gnoll, system="5e", **board):
    """Why Ada cannot strike the gnoll, or None if she can."""
    table = Tabletop({"system": system, "flanking": {}}, hero("ada") | ada, foe("gnoll") | gnoll, **board)
    warnings = table.send("attack.preview", attacker="ada", target="gnoll")["warnings"]
    return warnings[0]["message"] if warnings else None


def reaches(ada, gnoll, system="5e", **board):
    return out_of_reach(ada, gnoll, system, **board) is None


def flanks(ada, bo, gnoll, system="5e", **board):
    tokens = hero("ada") | ada, hero("bo") | bo, foe("gnoll") | gnoll
    table = Tabletop({"system": system, "flanking": {}}, *tokens, **board)
    verdicts = {
        (attack["bonus"], attack["roll"]) != (0, "normal")
        for attack in (table.preview("ada", "gnoll"), table.preview("bo", "gnoll"))
    }
    assert len(verdicts) == 1, "only one of the two flanks"
    return verdicts.pop()


def slips(gnoll, *others, **board):
    """Where the gnoll can step, as shown by its Slip from an arrow."""
    table = Tabletop(
        {"advance": {"ranged_slip": True}}, hero("archer", (-50, 0)), foe("gnoll") | gnoll, *others, **board
    )
    table.miss("archer", "gnoll", kind="ranged")
    return {to for to, _ in table.squares} if table.asking else set()


def rear(ada, gnoll, *others, **board):
    """The consequence of each push that Ada's hit offers."""
    table = Tabletop({"advance": {}}, hero("ada") | ada, foe("gnoll") | gnoll, *others, **board)
    table.hit("ada", "gnoll")
    options = table.prompt["options"][:-1] if table.asking else []
    return {spot(option["target_to"]): option["consequence"] for option in options}
