"""The top of a stat block, from its name to its challenge rating."""

import re
from collections.abc import Iterator

from sidecar.board.creature import SIZES
from sidecar.engine.history.facts import Json
from sidecar.statblock.text import SIGNED, number, words

_SIZES = "|".join(SIZES)
_TYPES = "aberration|beast|celestial|construct|dragon|elemental|fey|fiend|giant|humanoid|monstrosity|ooze|plant|undead"
KIND = words(rf"\b({_SIZES})(?:(?:,| or|, or) \w{{1,10}}){{0,2}},? (swarm(?: of \w+ \w+)?|(?:{_TYPES})s?)\b")
_LABEL = words(
    r"\b(armou?r class|ac|hit points|hp|speed|initiative|s ?tr(?= ?:? ?(?:\d|dex))|saving throws|saves|skills|gear"
    r"|vulnerabilities|resistances|immunities|senses|languages|challenge(?: rating)?|cr|proficiency bonus|pb)\b:?"
)
_SAME = {"armorclass": "ac", "armourclass": "ac", "hitpoints": "hp", "savingthrows": "saves"}
_SAME |= {"challenge": "cr", "challengerating": "cr", "proficiencybonus": "pb"}
_CONDITIONS = words(
    r"\b(?:blinded|charmed|deafened|exhaustion|frightened|grappled|incapacitated|invisible|paralyzed|petrified"
    r"|poisoned|prone|restrained|stunned|unconscious)\b"
)
_NOT_A_NAME = words(r"[.:!]$|^\W*$|^\d+$|^legacy\b|learn more$|\bp\.? ?\d+$")
_ASIDE = re.compile(r"\([^()]*\)")
LONGEST_NAME = 60


def name_in(before: str) -> str | None:
    """The nearest line above the size that looks like one."""
    # Some sites put the book and its page under the name.
    before = re.sub(r"(?m)^[A-Z][A-Za-z'\d]{1,7}\sp\.? ?\d+$", "", before)
    lines = (line.strip() for line in reversed(before.splitlines()))
    name = next((line for line in lines if len(line) <= LONGEST_NAME and not _NOT_A_NAME.search(line)), None)
    return name and (name.capitalize() if name.isupper() else name)


def lines_of(head: str) -> dict[str, str]:
    """What follows each label. Of two with one label the first counts, but immunities add up."""
    _, *parts = _LABEL.split(head.replace("\n", " "))
    found: dict[str, str] = {}
    for label, value in zip(parts[::2], parts[1::2], strict=True):
        key = label.lower().replace(" ", "")
        key = _SAME.get(key, key)
        if key == "immunities" or key not in found:
            found[key] = f"{found.get(key, '')} {value}".strip()
    return found


def defences(lines: dict[str, str], unread: list[str]) -> Iterator[tuple[str, int]]:
    for key, title, figure in (("ac", "armour class", r"\d{1,2}"), ("hp", "hit points", r"[1-9](?:,?\d){0,3}")):
        found = re.match(rf"({figure})(?!,?\d)", lines[key])
        if found:
            yield key, number(found[1])
        if not found or re.search(r"[\d+]", _ASIDE.sub("", lines[key][found.end() :])):
            unread.append(f"Check its {title}: {lines[key][:100]}")


def speeds(line: str, unread: list[str]) -> Json:
    """One that can only swim or burrow gets that as its speed, since it is met where it can move."""
    feet: dict[str, int] = {}
    for part in re.split("[,;]", _ASIDE.sub("", line)):
        if far := words(r"\b(\d{1,3}) ?(?:ft|feet|')").search(part):
            way = words(r"\b(fly)").search(part) or words(r"\b(swim|climb|burrow)").search(part)
            feet.setdefault(way[1].lower() if way else "walk", int(far[1]))
    if not feet:
        unread.append("No speed was found")
        return {}
    if "fly" in feet:
        return {"speed": feet.get("walk", 0), "fly": feet["fly"]}
    return {"speed": feet.get("walk") or max(feet.values())}


def abilities(head: str, lines: dict[str, str], unread: list[str]) -> tuple[Json, Json]:
    """The Strength and Dexterity modifiers, and those two saves."""
    scores = words(rf"\b(\d{{1,2}}) ?\( ?(?:{SIGNED}|0) ?\)").findall(lines.get("str", ""))
    mods, saves = {}, {}
    for place, name in enumerate(("str", "dex")):
        # Small capitals come out of a PDF as "S tr".
        label = rf"\b{name[0]} ?{name[1:]}"
        row = words(rf"{label}:? ?(\d{{1,2}}) ({SIGNED}) ({SIGNED}|\d)").search(head)
        if not row and len(scores) < 2:
            unread.append("No ability scores were found")
            return {}, {}
        mods[f"{name}_mod"] = mod = (int(row[1] if row else scores[place]) - 10) // 2
        listed = words(rf"{label}\w{{0,6}} ?({SIGNED})").search(lines.get("saves", ""))
        saves[f"{name}_save"] = number(row[3]) if row else number(listed[1]) if listed else mod
    return mods, saves


def challenge(lines: dict[str, str]) -> Json:
    found: Json = {}
    if rating := re.match(r"(\d{1,2})(?: ?/ ?([248]))?\b", lines.get("cr", "")):
        cr = int(rating[1]) / int(rating[2]) if rating[2] else int(rating[1])
        found = {"cr": cr, "proficiency": 2 + max(int(cr) - 1, 0) // 4}
    if bonus := re.match(r"\+ ?(\d{1,2})\b", lines.get("pb", "")):
        found["proficiency"] = int(bonus[1])
    return found


def senses(line: str) -> dict[str, int]:
    return {name.lower(): int(feet) for name, feet in words(r"(blindsight|truesight):? (\d{1,4})").findall(line)}


def skills(line: str) -> dict[str, int]:
    return {name.lower(): number(n) for name, n in words(rf"(athletics|acrobatics) ?({SIGNED})").findall(line)}


def immunities(line: str) -> list[str]:
    return sorted({name.lower() for name in _CONDITIONS.findall(line)})
