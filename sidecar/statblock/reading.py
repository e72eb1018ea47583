"""`creature.read`: a stat block's text becomes a token's figures, and a list of what was not understood."""

import re
from itertools import islice

from sidecar.engine.history.facts import Json
from sidecar.engine.play.catalog import Catalog
from sidecar.statblock import head
from sidecar.statblock.actions import Paragraph, Weapon, attacks_in, paragraphs, strikes_in
from sidecar.statblock.text import plain, words
from sidecar.wire.errors import RequestError

_START = words(r"\b(?:armou?r class|ac):? ?\d(?>(?s:.){0,150}?\b(?:hit points|hp)\b)(?s:.){0,200}?\bspeed\b")
_END = words(
    r"\b(?:challenge(?: rating)?|cr)\b:? ?(?:[\d/]{1,4}|none|-)(?: ?\([^()]{0,80}\))?"
    r"(?: (?:proficiency bonus|pb):? ?\+ ?\d{1,2})?|(?=\b(?:traits|actions)\b)"
)
_LATE = re.compile(r"(?:\n(?:Senses|Skills|Saving Throws|Languages|(?:\w+ )?(?:Immunities|Resistances))\b(?!\.).*)+")
MOST_ATTACKS, MOST_REACHES, MOST_NAMED, LONGEST_HEAD = 20, 10, 30, 3000


def read_creature(text: str, catalog: Catalog) -> Json:
    unread: list[str] = []
    above, top, body = _parts(plain(text), unread)
    lines = head.lines_of(top)
    if not {"ac", "hp"} <= lines.keys():
        raise _refusal("No stat block was found. Copy it whole, from its name to its last action")
    if words("flat-?footed").search(top):
        raise _refusal("That is a stat block for 3.5 or Pathfinder. Only those of 5e can be read")
    kind = ([None, *head.KIND.finditer(above)])[-1]
    name = head.name_in(above[: kind.start()] if kind else above)
    unread += [f"No {what} was found" for what, found in (("name", name), ("size", kind)) if not found]
    mods, saves = head.abilities(top, lines, unread)
    sheet = dict(head.defences(lines, unread)) | saves | {"skills": head.skills(lines.get("skills", ""))}
    creature = {"name": name or "Creature", "size": kind and kind[1].lower()}
    creature |= head.speeds(lines.get("speed", ""), unread) | mods | head.challenge(lines)

    listed = paragraphs(body)
    attacks = (one for paragraph in listed for one in attacks_in(paragraph, unread))
    reaches, armed = _arms(list(islice(attacks, MOST_ATTACKS + 1)), unread)
    weapons = {paragraph.name for paragraph in listed if paragraph.is_attack}
    has, strikes = _abilities(
        [paragraph for paragraph in listed if paragraph.name not in weapons], _known(catalog, top), unread
    )
    marks = {
        "swarm": kind and "swarm" in kind[2].lower(),
        "hover": "hover" in lines.get("speed", "").lower(),
        "shield": words(r"\bshield\b(?! of)").search(f"{lines['ac']} {lines.get('gear', '')}"),
    }
    has += [feature for feature, is_marked in marks.items() if is_marked]
    creature |= reaches | {
        "senses": head.senses(lines.get("senses", "")),
        "immune": head.immunities(lines.get("immunities", "")),
        "features": sorted(set(has)),
        "sheet": _given(sheet | {"strikes": strikes} | armed),
    }
    return {"creature": {key: value for key, value in creature.items() if value is not None}, "unread": unread}


def _refusal(message: str) -> RequestError:
    return RequestError("invalid", message, "/text")


def _given(figures: Json) -> Json:
    return {key: value for key, value in figures.items() if value not in (None, {}, [])}


def _parts(text: str, unread: list[str]) -> tuple[str, str, str]:
    """What stands above the armour class, the figures from there to the challenge rating, and the rest."""
    if not (start := _START.search(text)):
        return "", "", ""
    if following := _START.search(text, start.end()):
        unread.append("There is more than one stat block, and only the first was read")
        text = text[: following.start()]
    end = _END.search(text, start.end(), start.end() + LONGEST_HEAD)
    cut = end.end() if end else start.end() + LONGEST_HEAD
    # A homemade block may have more figures below its challenge rating.
    cut = late.end() if (late := _LATE.match(text, cut)) else cut
    return text[: start.start()], text[start.start() : cut], text[cut:]


def _arms(attacks: list[Weapon], unread: list[str]) -> tuple[Json, Json]:
    """Its reaches, and its sheet's attacks. The usual one is the hardest hitting of those that reach farthest."""
    if not attacks:
        unread.append("No attack was found")
    elif len(attacks) > MOST_ATTACKS:
        unread.append(f"Only the first {MOST_ATTACKS} attacks were read")
    attacks = attacks[:MOST_ATTACKS]
    melee = [one for one in attacks if "reach" in one.figures]
    sheet: Json = {"attacks": [_given(one.figures) for one in attacks]}
    ranked = sorted(attacks, key=lambda one: (one.figures.get("reach", 0), one.worth), reverse=True)
    holds = [one for one in ranked if one.figures["tags"]] or [one for one in ranked if one.escape_dc]
    if holds:
        sheet |= {"escape_dc": holds[0].escape_dc, "grapples_up_to": holds[0].grapples_up_to}
    if len({(one.escape_dc, one.grapples_up_to) for one in holds}) > 1:
        unread.append(f"Its grapples differ, and all have the escape DC and size limit of {holds[0].figures['name']}")
    if not melee:
        return {}, sheet
    usual = max(melee, key=lambda one: (one.figures["reach"], one.worth)).figures
    *shorter, longest = sorted({one.figures["reach"] for one in melee})
    reaches = {"reach": longest} | _given({"reaches": shorter[:MOST_REACHES]})
    return reaches, {key: usual[key] for key in ("to_hit", "damage", "tags")} | sheet


def _letters(name: str) -> str:
    return re.sub(r"\W", "", name.casefold())


def _known(catalog: Catalog, top: str) -> dict[str, str]:
    """The features that 5e's packs play, by the names under which a block of this edition has them."""
    edition = "2024" if words(r"\binitiative\b|\bpb\b").search(top) else "2014"
    features = (one for pack in catalog.packs.values() if "5e" in pack.systems for one in pack.features.values())
    return {_letters(name): one.name for one in features if one.edition in (None, edition) for name in one.sheet_names}


def _abilities(others: list[Paragraph], known: dict[str, str], unread: list[str]) -> tuple[list[str], int | None]:
    """The features that it has, and how many attacks its Multiattack makes."""
    has, strikes, left = [], None, dict[str, None]()
    for name, text in others:
        if _letters(name) in known:
            has.append(known[_letters(name)])
        elif _letters(name) == "multiattack" and (made := strikes_in(text)):
            strikes = strikes or made
        else:
            left[name] = None
    if left:
        unread.append(f"Left to you: {', '.join(list(left)[:MOST_NAMED])}")
    return has, strikes
