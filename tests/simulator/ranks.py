"""What must hold of ranks after every request, worked out from the wire alone and not by the pack's own code."""

UNABLE = {"dead", "incapacitated", "paralyzed", "petrified", "stunned", "unconscious"}


def _qualifies(token, tokens):
    if token["rank"] == "air":
        return token["fly"] > 0
    if {"hiding", "unreachable", "levitating"} & set(token["conditions"]):
        return True
    counted = [one for one in tokens if not one["hidden"] and "dead" not in one["conditions"]]
    heroes = [one for one in counted if one["side"] == "party" and "conjured" not in one["traits"] + one["features"]]
    monsters = [one for one in counted if one["side"] == "foes"]
    front_heroes, front_monsters = (
        [one for one in side if one["rank"] == "front" and UNABLE.isdisjoint(one["conditions"])]
        for side in (heroes, monsters)
    )
    if token["side"] != "party":
        return token["side"] == "foes" and len(front_monsters) >= len(front_heroes)
    guards = sum(token["id"] in one["guarding"] for one in front_heroes)
    return len(monsters) < 2 * len(heroes) and (guards >= 2 or len(front_heroes) >= 3 * len(monsters))


def check_ranks(state, ranked_by_gm):
    grouped = [id for group in state["groups"] for id in group]
    assert len(grouped) == len(set(grouped)), "somebody is in two groups"
    if state["status"] != "running":
        return 0
    tokens = list(state["tokens"].values())
    for group in state["groups"]:
        able = [state["tokens"][id] for id in group if UNABLE.isdisjoint(state["tokens"][id]["conditions"])]
        assert {"party", "foes"} <= {token["side"] for token in able}, f"{group} is no melee"
    behind = [token for token in tokens if token["rank"] != "front" and token["id"] not in ranked_by_gm]
    for token in behind:
        assert _qualifies(token, tokens), f"{token['id']} holds a rank that it does not qualify for"
    return len(behind)
