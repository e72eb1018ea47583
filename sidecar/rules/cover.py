"""Cover: from any attack in 5e, and from attacks of opportunity in 3.5."""

from sidecar.pack import Attack, Edge, Fight, Opening, Pack, Why

pack = Pack(
    "cover",
    title="Cover",
    about="In 5e, walls give half or three-quarters cover. In 3.5, cover keeps off an attack of opportunity.",
    author="the rulebooks",
    standard=True,
    hidden_too=True,
    systems=["5e", "3.5"],
)
CREATURES = pack.setting("creatures", "Whether a creature in between gives cover", False)
HALF = pack.condition("coverHalf", "Half cover", "In 5e, attacks on it get -2")
THREE_QUARTERS = pack.condition("coverThreeQuarters", "Three-quarters cover", "In 5e, attacks on it get -5")
SHARPSHOOTER = pack.feature(
    "sharpshooter",
    "Sharpshooter",
    "In 5e, its shots ignore half and three-quarters cover",
    sheet_names=["Sharpshooter"],
)

COVERED = pack.reason("covered", "{target:creature} has cover from {attacker:creature}")
STATED = pack.reason("stated", "{bonus:signed}: {target:creature} has {degree} cover")
BEHIND_WALL = pack.reason("wall", "{bonus:signed}: {target:creature} has {degree} cover, behind {what}")
BEHIND_CREATURE = pack.reason("creature", "{bonus:signed}: {target:creature} has half cover, behind a creature")
SHOOTS_PAST = pack.reason("sharpshooter", "{who:creature} is a Sharpshooter, and ignores the cover{target:unsaid}")
pack.words(what={"low wall": "a low wall", "wall": "a wall", "narrow gap": "a wall"})
DEGREES = {-2: "half", -5: "three-quarters"}


@pack.on_opening
def take_cover(fight: Fight, opening: Opening) -> None:
    """T3: in 3.5, a target with cover is safe from an attack of opportunity."""
    me, target = opening.creature, opening.target
    if fight.system == "3.5" and fight.has_map and fight.map.has_cover(me, target, from_creatures=CREATURES[fight]):
        opening.excuse("cover", COVERED(attacker=me, target=target))


@pack.on_modifiers
def be_harder_to_hit(fight: Fight, attack: Attack, edge: Edge) -> None:
    """K30: only the best cover counts. The tabletop's word comes first, since it may already be in the armour class."""
    if fight.system != "5e" or not (covers := [*stated(attack), *on_the_map(fight, attack)]):
        return
    if attack.kind == "ranged" and attack.attacker in SHARPSHOOTER:
        edge.add(SHOOTS_PAST(who=attack.attacker, target=attack.target))
    else:
        bonus, reason = min(covers, key=lambda cover: cover[0])
        edge.add(reason, bonus)


def stated(attack: Attack) -> list[tuple[int, Why]]:
    target = attack.target
    bonus = -5 if THREE_QUARTERS in target.conditions else -2 if HALF in target.conditions else 0
    return [(bonus, STATED(bonus=bonus, target=target, degree=DEGREES[bonus]))] if bonus else []


def on_the_map(fight: Fight, attack: Attack) -> list[tuple[int, Why]]:
    target = attack.target
    if not fight.has_map or (what := fight.map.cover(attack.attacker, target, CREATURES[fight])) is None:
        return []
    bonus = -5 if what == "narrow gap" else -2
    if what == "creature":
        return [(bonus, BEHIND_CREATURE(bonus=bonus, target=target))]
    return [(bonus, BEHIND_WALL(bonus=bonus, target=target, degree=DEGREES[bonus], what=what))]
