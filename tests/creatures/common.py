from tests.tabletop import Tabletop, foe, hero

STILL = {"preset": "tactical", "advance": None}


def has(*features, **fields):
    return {"features": list(features), **fields}


def line(row, ada=None, gnoll=None, *others, rules=STILL, gnoll_at=5, **board):
    """Ada stands at 4 on the row, and the gnoll farther along it."""
    pair = hero("ada", row[4]) | (ada or {}), foe("gnoll", row[gnoll_at]) | (gnoll or {})
    return Tabletop(rules, *pair, *others, grid=row.grid, **board)


def said(table, words):
    return any(words in text for text in table.log())
