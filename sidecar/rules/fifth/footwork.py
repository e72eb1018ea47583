"""The feats and traits that make it safer to move in melee."""

from sidecar.pack import Attack, Edge, Fight, Opening, Pack, Play

pack = Pack(
    "footwork",
    title="Footwork",
    about="Mobile, Fancy Footwork, Speedy, Escape the Horde and Agile.",
    standard=True,
    only_for_features=True,
    systems=["5e"],
)
MOBILE = pack.feature(
    "mobile",
    "Mobile",
    "For the rest of the turn it does not provoke one that it has attacked in melee",
    sheet_names=["Mobile"],
)
FANCY_FOOTWORK = pack.feature(
    "fancy-footwork", "Fancy Footwork", "As Mobile, on its own turn", sheet_names=["Fancy Footwork"]
)
SPEEDY = pack.feature("speedy", "Speedy", "Attacks of opportunity on it have disadvantage", sheet_names=["Speedy"])
ESCAPE_THE_HORDE = pack.feature(
    "escape-the-horde",
    "Escape the Horde",
    "Attacks of opportunity on it have disadvantage",
    sheet_names=["Escape the Horde"],
)
AGILE = pack.feature("agile", "Agile", "It does not provoke by moving out of reach", sheet_names=["Agile"])

ATTACKED = pack.links("attacked", "whom the nimble have attacked this turn", until="turn ends")
HAS_ATTACKED = pack.reason("has_attacked", "{who:creature} has {feat}, and attacked {target:creature} this turn")
HARD_TO_CATCH = pack.reason("hard_to_catch", "disadvantage: {target:creature} has {feat}")
IS_AGILE = pack.reason("agile", "{who:creature} is Agile")


@pack.on_declaration
def remember_the_attack(play: Play, attack: Attack) -> None:
    """K7: a melee attack counts, hit or miss. Fancy Footwork counts only those of its own turn."""
    me, fight = attack.attacker, play.fight
    if attack.kind == "ranged":
        return
    if me in MOBILE or (me in FANCY_FOOTWORK and (fight.has_turn(me) or (fight.round is None and not attack.offer))):
        play.add(ATTACKED, me, attack.target)


@MOBILE.on_provoking
@FANCY_FOOTWORK.on_provoking
def slip_away(fight: Fight, opening: Opening) -> None:
    """K7: for the rest of the turn it does not provoke that creature."""
    me = opening.target
    if opening.creature in ATTACKED[me]:
        feat = "Mobile" if me in MOBILE else "Fancy Footwork"
        opening.excuse("footwork", HAS_ATTACKED(who=me, target=opening.creature, feat=feat))


@pack.on_modifiers
def hard_to_catch(fight: Fight, attack: Attack, edge: Edge) -> None:
    """K8: attacks of opportunity on it have disadvantage."""
    me = attack.target
    if attack.cause == "opportunity" and (me in SPEEDY or me in ESCAPE_THE_HORDE):
        edge.add(HARD_TO_CATCH(target=me, feat="Speedy" if me in SPEEDY else "Escape the Horde"), roll="disadvantage")


@pack.on_opening
def bound_away(fight: Fight, opening: Opening) -> None:
    """K9: it does not provoke by moving out of reach, and nor does its rider."""
    if opening.moving and not opening.entering and opening.target.body in AGILE:
        opening.excuse("agile", IS_AGILE(who=opening.target.body))
