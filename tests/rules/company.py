"""A fight with no map."""

from tests.tabletop import Tabletop, foe, hero

HEROES = ("mage", "ada", "bo", "cy", "di", "ed", "flo", "gil")


def company(heroes=3, monsters=2, rules=None, settings=None, **fields):
    """The mage, Ada, Bo and so on against m1, m2 and so on. A keyword gives that creature's fields."""
    tokens = [hero(id) for id in HEROES[:heroes]] + [foe(f"m{i + 1}") for i in range(monsters)]
    assert set(fields) <= {token["id"] for token in tokens}
    return Tabletop(rules or {"ranks": settings or {}}, *[token | fields.get(token["id"], {}) for token in tokens])


def go(table, token, rank="back", **fields):
    return table.act(token, "rank", rank=rank, **fields)


def guard(table, ward="mage", guards=("ada", "bo")):
    for token in guards:
        table.act(token, "guard", target=ward)
    return table


def sheltered(**fields):
    """The mage is in the back rank, behind Ada and Bo."""
    table = guard(company(**fields))
    go(table, "mage")
    return table


def rank(table, token="mage"):
    return table.token(token)["rank"]


def may(table, token="mage", rank="back"):
    return table.token(token)["ranks"][rank]["allowed"]


def groups(table):
    return sorted(sorted(group) for group in table.state()["groups"])


def scrum(**fields):
    """Ada against m1 and m2, and Bo against m3."""
    table = company(4, 4, **fields)
    for attacker, target in [("m1", "ada"), ("m2", "ada"), ("bo", "m3")]:
        table.act(attacker, "join", target=target)
    return table
