from tests.tabletop import Tabletop, foe, hero, wall

STILL = {"preset": "tactical", "advance": None}


def has(*features, **fields):
    return {"features": list(features), **fields}


def line(row, ada=None, gnoll=None, *others, rules=STILL, gnoll_at=5, **board):
    """Ada stands at 4 on the row, and the gnoll farther along it."""
    pair = hero("ada", row[4]) | (ada or {}), foe("gnoll", row[gnoll_at]) | (gnoll or {})
    return Tabletop(rules, *pair, *others, grid=row.grid, **board)


def said(table, words):
    return any(words in text for text in table.log())


REVISED = STILL | {"conditions": {"edition": "2024"}}


def under(condition, *sources, **fields):
    return {"conditions": [condition], **({"sources": {condition: list(sources)}} if sources else {}), **fields}


def pair(ada=None, gnoll=None, *others, rules=STILL, gnoll_at=(5, 4), **board):
    """Ada, who is Ann's, stands at (4, 4) on squares."""
    two = hero("ada", (4, 4), owners=["ann"]) | (ada or {}), foe("gnoll", gnoll_at) | (gnoll or {})
    return Tabletop(rules, *two, *others, **board)


def conditions(table, id):
    return table.token(id)["conditions"]


def acts(table, id):
    return [one["action"] for one in table.token(id)["actions"]]


def feet(table, *path, token="ada", **fields):
    return table.send("path.preview", token=token, path=path, **fields)["feet"]


def obstacle(table, *path):
    return table.send("path.preview", token="ada", path=path)["obstacle"]


def struck_leaving(table, mover="ada"):
    """Who is offered an attack when the mover walks off to the left."""
    table.turn(mover)
    table.move(mover, (0, 4))
    return table.asking and table.asking[1]


def doorway(start=4, end=5):
    return [wall((3, 0), (3, start)), wall((3, end), (3, 9))]
