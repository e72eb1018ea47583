"""Rules, secrets and requests at random. All come from `rules.list` and the schemas, so new ones are dealt too."""

from functools import cache
from itertools import product

from sidecar.simulator import boards
from sidecar.simulator.moves import Table
from sidecar.wire.game import ENVELOPE
from sidecar.wire.requests.schemas import choices, request_schema, types
from sidecar.wire.views.listing import rules_list

UNSEEN = ("invisible", "hiding")
SECRETS = ("hidden", *UNSEEN, "ground")
LURKERS = ("<lurker>", "<prowler>")


@cache
def listing(catalog):
    return rules_list(catalog)


def mixes(catalog):
    """Every preset, and every other pack in each of its systems."""
    listed = listing(catalog)
    presets = [{"preset": preset["name"]} for preset in listed["presets"]]
    played = {(name, preset["rules"]["system"]) for preset in listed["presets"] for name in preset["rules"]}
    pairs = [(pack["name"], system) for pack in listed["packs"] for system in pack["systems"]]
    return presets + [{"system": system, name: {}} for name, system in pairs if (name, system) not in played]


def cases(catalog):
    """So many seeds in a row try each secret under each mix."""
    return list(product(mixes(catalog), SECRETS))


class Dealer(Table):
    def __init__(self, dice, catalog):
        super().__init__(dice, listing(catalog), mixes(catalog))
        self.catalog, self.senses = catalog, {sense["name"] for sense in self.listed["senses"]}
        # With no range, one of these would find every secret at once.
        self.features = [name for name in self.features if name not in self.senses]

    def next_request(self, seen):
        return _in_plain_sight(super().next_request(seen))

    def scene(self, mix):
        dice, rules = self.dice, dict(mix)
        preset = next((one["rules"] for one in self.listed["presets"] if one["name"] == mix.get("preset")), mix)
        for pack in self.listed["packs"] + self.listed["standard"]:
            is_on = pack["name"] in preset or (pack in self.listed["standard"] and preset["system"] in pack["systems"])
            if is_on and pack["settings"] and dice.random() < 0.3:
                setting = dice.choice(pack["settings"])
                rules[pack["name"]] = {setting["name"]: self.value(setting)}
        scene = boards.scene(dice, rules, dice.choice(boards.GRIDS), self.features)
        scene["tokens"][0] |= {"owners": ["ann"], "hidden": False}
        return _in_plain_sight(scene) | {"side_orders": dice.choice([{}, *[self.listed["start"]["side_orders"]] * 2])}

    def lurker(self, id, secret, scene):
        """It takes no attack and no step that it is offered."""
        dice = self.dice
        token = boards.token(dice, 1, scene["grid"], self.features) | {"id": id}
        token["name"] = dice.choice([id.title(), boards.KIN])
        token["orders"] = {order["name"]: "never" for order in self.listed["orders"]}
        if secret in UNSEEN:
            # One who has a short sense must not find it from far off.
            x, y = token["at"]
            return token | {"hidden": False, "conditions": [secret], "at": [x + dice.choice([0, 0, 0, 9]), y]}
        steeds = [one["id"] for one in scene["tokens"] if not one.get("mount")]
        twists = [{}, {}, {"side": "party", "owners": ["ann"]}, {"mount": dice.choice(steeds)}]
        return token | {"hidden": True} | dice.choice(twists)

    def trap(self):
        cells = [[self.dice.randrange(-1, boards.SIZE + 1) for _ in "xy"]]
        return {"kind": self.dice.choice(["difficult", "hazard", "drop"]), "cells": cells, "secret": True}

    def made_up(self, type, seen, ids):
        """A request of any type, from its schema. Wherever text is wanted it names one of `ids`."""
        schema = request_schema(type, self.catalog)
        fields = {name: one for name, one in schema["properties"].items() if name not in ("type", *ENVELOPE)}
        return {"type": type} | self._object(schema | {"properties": fields}, seen, ids)

    def _object(self, schema, seen, ids):
        return {
            name: self._any(name, one, seen, ids)
            for name, one in schema.get("properties", {}).items()
            if name in schema.get("required", ())
            or name in ("tokens", "targets", "player")
            or ({"array", "object"}.isdisjoint(types(one)) and self.dice.random() < 0.2)
        }

    def _any(self, name, schema, seen, ids):
        dice, kinds, state = self.dice, types(schema), seen["state"]
        opened = seen["attack"] or next(iter(seen["prompts"]), {})
        if name in ("prompt", "attack", "option"):
            return opened.get("suggested" if name == "option" else "id", "none")
        if name == "path":
            return [boards.position(dice, state["grid"]) for _ in range(dice.randint(1, 2))]
        if name in ("targets", "halved"):
            return dice.sample(ids, min(len(ids), dice.randint(1, 2)))
        if name == "tokens" and "side" in schema["items"]["required"]:
            return [reported(token) for token in state["tokens"].values()]
        if name == "tokens":
            return [{"id": id, "initiative": dice.randrange(20)} for id in ids]
        if "const" in schema or choices(schema):
            return dice.choice(choices(schema) or [schema["const"]])
        if "array" in kinds:
            return [self._any("", schema["items"], seen, ids) for _ in range(schema.get("minItems", 1))]
        if "object" in kinds:
            return self._object(schema, seen, ids)
        if "integer" in kinds or "number" in kinds:
            return min(max(dice.choice([0, 1, 5, 10]), schema.get("minimum", 0)), schema.get("maximum", 10))
        return dice.random() < 0.5 if "boolean" in kinds else dice.choice(ids)


def _in_plain_sight(request):
    """The plain fight has no secret terrain."""
    lists = request.keys() & {"terrain", "add_terrain"}
    return request | {name: [patch for patch in request[name] if not patch.get("secret")] for name in lists}


def reported(token):
    """A token of the GM's state, as a tabletop would send it again."""
    fields = request_schema("scene.sync")["properties"]["tokens"]["items"]["properties"]
    return {name: token[name] for name in token if name in fields and name not in ("width", "length", "cells")}
