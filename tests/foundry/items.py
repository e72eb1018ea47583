"""dnd5e items, in the shapes that the stand-in's system takes."""

MIDI = ["lib-wrapper", "midi-qol"]


def feat(name, *activities, rules="2014"):
    """Each activity is named by what it does."""
    uses = {each.lower(): {"type": "utility", "name": each, "activation": {"type": "bonus"}} for each in activities}
    return {"type": "feat", "name": name, "system": {"source": {"rules": rules}, "activities": uses}}


def spell(name, kind="utility", time="action", level=1, prepared=1, **activity):
    cast = {"type": kind, "name": "Cast", "activation": {"type": time}, **activity}
    system = {"level": level, "method": "spell", "prepared": prepared, "activities": {"cast": cast}}
    return {"type": "spell", "name": name, "system": system}


def spell_attack(name, action_type, feet, **more):
    reach = {"value": feet, "units": "ft"}
    return spell(name, "attack", actionType=action_type, range=reach, bonus=5, damage="1d8", **more)


def weapon(name, *, attack=None, also=None, **system):
    roll = {"type": "attack", "actionType": "mwak", "bonus": 5, "damage": "1d8 + 3", **(attack or {})}
    held = {"equipped": True, "range": {"reach": 5, "units": "ft"}, "attackModes": [{"value": "oneHanded"}]}
    return {"type": "weapon", "name": name, "system": held | {"activities": {"attack": roll, **(also or {})}} | system}


SHIELD = spell("Shield", time="reaction")
MISTY_STEP = spell("Misty Step", time="bonus", level=2)
TRIPPING_BITE = weapon("Bite", also={"trip": {"type": "save", "save": {"ability": ["str"]}}})
JAVELIN = weapon("Javelin", attackModes=[{"value": "oneHanded"}, {"value": "thrown"}])
PROTECTION = spell("Fighting Style: Protection", time="reaction") | {"type": "feat"}
