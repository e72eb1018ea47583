"""Builds a world's documents: a scene, its creatures in each game system's shape, and a combat."""

from dataclasses import dataclass, field

SCENE = "Scene.crypt"
COMBAT = "Combat.fight"
ENCOUNTER = "crypt.fight"
USERS = {"gm": True, "assistant": True, "ann": False, "bob": False}
SQUARES = {"type": 1, "size": 100, "distance": 5, "units": "ft"}
PADDING = 300
WIDTHS = {"tiny": 0.5, "sm": 1, "med": 1, "lg": 2, "huge": 3}


def uuid_of(name):
    return f"{SCENE}.Token.{name}"


def pixels(at):
    """The corner of a square of the map."""
    return {"x": round(PADDING + 100 * at[0]), "y": round(PADDING + 100 * at[1])}


def wall(start, end, **fields):
    return {"c": [*pixels(start).values(), *pixels(end).values()], **fields}


def region(at, width=1, height=1, **fields):
    return {"name": "Region", "bounds": {**pixels(at), "width": 100 * width, "height": 100 * height}, **fields}


@dataclass
class Creature:
    """A player's creature is a linked character; any other is an unlinked monster."""

    id: str
    at: tuple | None
    owner: str | None = None
    size: str = "med"
    hp: int = 30
    shield: bool = False
    weapons: dict = field(default_factory=lambda: {"sword": {}})
    items: dict = field(default_factory=dict)
    token: dict = field(default_factory=dict)
    actor: dict = field(default_factory=dict)
    combatant: dict | None = field(default_factory=dict)


def dnd5e(creature):
    ability = {"mod": 2, "save": {"value": 2}}
    system = {
        "isCreature": True,
        "abilities": {"str": {"mod": 3, "save": {"value": 3}}, "dex": ability},
        "skills": {"ath": {"total": 5}, "acr": {"total": 2}},
        "traits": {"size": creature.size},
        "details": {"cr": None if creature.owner else 1, "type": {"swarm": ""}},
        "attributes": {
            "hp": {"value": creature.hp, "max": creature.hp},
            "ac": {"value": 13 + 2 * creature.shield, "shield": 2 * creature.shield},
            "prof": 2,
            "movement": {"walk": 30, "fly": 0, "units": "ft"},
            "senses": {"ranges": {"blindsight": 0}},
        },
    }
    items = {}
    for name, given in creature.weapons.items():
        attack = {"type": "attack", "actionType": given.get("type", "mwak"), "bonus": 5, "damage": "1d8 + 3"}
        items[name] = {
            "type": "weapon",
            "system": {
                "equipped": given.get("equipped", True),
                "range": {"reach": given.get("reach", 5), "units": "ft"},
                "attackModes": [{"value": mode} for mode in given.get("modes", ["oneHanded"])],
                "activities": {"attack": attack},
            },
        }
    if creature.shield:
        items["shield"] = {"type": "equipment", "system": {"equipped": True, "type": {"value": "shield"}}}
    return system, items


def ose(creature):
    shield = int(creature.shield)
    system = {
        "hp": {"value": creature.hp, "max": creature.hp},
        "movement": {"encounter": 40},
        "thac0": {"value": 19, "bba": 0, "mod": {"melee": 0, "missile": 0}},
        "ac": {"value": 6 - shield, "shield": shield},
        "aac": {"value": 13 + shield, "shield": shield},
        "config": {},
    }
    if creature.owner:
        system["scores"] = {"str": {"mod": 1}, "dex": {"mod": 0}}
    weapon = {"damage": "1d8", "melee": True, "equipped": True}
    return system, {name: {"type": "weapon", "system": weapon | given} for name, given in creature.weapons.items()}


def d35e(creature):
    system = {
        "abilities": {"str": {"mod": 3}, "dex": {"mod": 2}},
        "traits": {"size": creature.size, "reach": ""},
        "skills": {"tmb": {"mod": 7}, "coc": {"mod": 5}},
        "attributes": {
            "hp": {"value": creature.hp, "max": creature.hp},
            "ac": {"normal": {"total": 15}, "touch": {"total": 12}},
            "speed": {"land": {"total": 30}},
            "conditions": {"prone": False, "grappled": False},
        },
    }
    items = {}
    for name, given in creature.weapons.items():
        attack = {"actionType": given.get("type", "mwak"), "bonuses": [6, 1], "damage": "1d8 + 3"}
        items[name] = {"type": "attack", "system": attack | {"originalWeaponId": f"{name}Weapon"}}
        properties = {"rch": given.get("reach", 5) > 5}
        items[f"{name}Weapon"] = {"type": "weapon", "system": {"equipped": True, "properties": properties}}
    return system, items


SHEETS = {"dnd5e": dnd5e, "ose": ose, "D35E": d35e}


def documents(system, creatures, grid, walls, regions, started, columns=12):
    """The creatures act in the order given. One with no position has no token."""
    made = {f"User.{user}": {"name": user.title(), "isGM": is_gm} for user, is_gm in USERS.items()}
    mapped = any(creature.at for creature in creatures)
    if mapped:
        made[SCENE] = {"name": "Ossuary", "grid": grid, "width": 100 * columns, "padding": 3 / columns - 0.001}
    made[COMBAT] = {"scene": "crypt" if mapped else None, "round": int(started), "turn": 0 if started else None}
    for order, creature in enumerate(creatures):
        name, linked = creature.token.get("name", creature.id.title()), bool(creature.owner or not creature.at)
        disposition = 1 if creature.owner else -1
        if creature.at:
            made[uuid_of(creature.id)] = {
                "name": name,
                "actorId": creature.id,
                "actorLink": linked,
                "disposition": disposition,
                "width": WIDTHS[creature.size],
                "height": WIDTHS[creature.size],
                **pixels(creature.at),
                **creature.token,
            }
        sheet, items = SHEETS[system](creature) if system in SHEETS else ({}, {})
        actor = f"Actor.{creature.id}" if linked else f"{uuid_of(creature.id)}.Actor.{creature.id}"
        made[actor] = {
            "name": name,
            "type": "character" if creature.owner else "npc",
            "system": sheet,
            "ownership": {creature.owner: 3} if creature.owner else {},
            "prototypeToken": {"disposition": disposition},
            **creature.actor,
        }
        made |= {f"{actor}.Item.{key}": {"name": key.title(), **item} for key, item in (items | creature.items).items()}
        if creature.combatant is not None:
            place = {"sceneId": "crypt", "tokenId": creature.id} if creature.at else {}
            combatant = {"name": name, "actorId": creature.id, "initiative": 20 - order, **place}
            made[f"{COMBAT}.Combatant.{creature.id}"] = combatant | creature.combatant
    made |= {f"{SCENE}.Wall.wall{n}": each for n, each in enumerate(walls)}
    return made | {f"{SCENE}.Region.region{n}": each for n, each in enumerate(regions)}
