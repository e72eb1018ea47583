"""Ordinary flanking, as 5e and 3.5 have it."""

import pytest

from tests.rules.common import NO_CONDITIONS, UNABLE_TO_FIGHT, duel, having, reasons, trait
from tests.tabletop import hero

ALONE = "no bonus: no ally who threatens the target stands opposite"


def pincer(system="5e", bo=None, **pair):
    return duel(hero("bo", (6, 4)) | (bo or {}), rules={"system": system, "flanking": {}} | NO_CONDITIONS, **pair)


def edge(table, attacker="ada", **fields):
    attack = table.preview(attacker, "gnoll", **fields)
    return attack["bonus"], attack["roll"]


@pytest.mark.parametrize("system", ["5e", "bx"])
def test_f1_a_pincer_gives_both_advantage(system):
    table = pincer(system)
    assert edge(table) == edge(table, "bo") == (0, "advantage")
    assert reasons(table.preview("ada", "gnoll")) == ["advantage: Ada and Bo have Gnoll between them"]


def test_f2_a_pincer_gives_both_two():
    table = pincer("3.5")
    assert edge(table) == edge(table, "bo") == (2, "normal")
    assert reasons(table.preview("bo", "gnoll")) == ["+2: Bo and Ada have Gnoll between them"]


@pytest.mark.parametrize("system", ["5e", "3.5"])
def test_f1_f2_a_third_ally_gains_nothing_from_the_pincer_of_two_others(system):
    table = pincer(system)
    table.edit("cy", side="party", at=[5, 3])
    assert edge(table, "cy") == (0, "normal")
    assert reasons(table.preview("cy", "gnoll")) == [ALONE]


@pytest.mark.parametrize("system", ["5e", "3.5"])
@pytest.mark.parametrize("bo", [trait("no_melee"), {"at": [7, 4]}, {"at": [6, 5]}, *map(having, UNABLE_TO_FIGHT)])
def test_f1_f2_the_ally_must_threaten_from_opposite(system, bo):
    table = pincer(system, bo)
    assert edge(table) == (0, "normal")
    assert reasons(table.preview("ada", "gnoll")) == [ALONE]


@pytest.mark.parametrize("system", ["5e", "3.5"])
def test_f1_f2_the_attacker_must_threaten_too(system):
    table = pincer(system, ada=trait("no_melee"))
    assert edge(table) == (0, "normal")
    assert reasons(table.preview("ada", "gnoll")) == ["no bonus: Ada does not threaten Gnoll"]


@pytest.mark.parametrize(
    "fields", [{"ada": having("blinded")}, {"bo": having("blinded")}, {"gnoll": having("invisible")}]
)
def test_f1_needs_sight_and_f2_does_not(fields):
    assert edge(pincer("5e", **fields)) == (0, "normal")
    assert edge(pincer("3.5", **fields)) == (2, "normal")


def test_f1_a_blinded_attacker_is_told_why():
    assert reasons(pincer(ada=having("blinded")).preview("ada", "gnoll")) == ["no bonus: Ada cannot see Gnoll"]


@pytest.mark.parametrize(
    ("bo", "because"),
    [(having("blinded"), "Bo cannot see Gnoll"), ({"at": [7, 4], "reach": 10}, "Bo does not stand beside Gnoll")],
)
def test_f1_the_reason_names_what_the_ally_opposite_lacks(bo, because):
    table = pincer(bo=bo)
    assert edge(table) == (0, "normal")
    assert reasons(table.preview("ada", "gnoll")) == [f"no bonus: {because}"]


def test_f1_blindsight_flanks_the_invisible():
    table = pincer(ada=trait("blindsight"), bo=trait("blindsight"), gnoll=having("invisible"))
    assert edge(table) == (0, "advantage")


def test_f1_a_halberd_from_ten_feet_is_told_that_it_must_stand_beside():
    attack = pincer(ada={"at": [3, 4], "reach": 10}).preview("ada", "gnoll")
    assert (attack["roll"], reasons(attack)) == ("normal", ["no bonus: Ada does not stand beside Gnoll"])


@pytest.mark.parametrize("who", ["ada", "bo"])
def test_f2_a_flanker_in_the_air_is_told_that_height_is_the_matter(who):
    attack = pincer("3.5", **{who: {"elevation": 5}}).preview("ada", "gnoll")
    assert attack["bonus"] == 0
    assert reasons(attack) not in ([ALONE], ["no bonus: Ada does not stand beside Gnoll"])


def test_f1_uses_an_ogres_adjacent_cells_and_f2_any():
    # Bo is opposite the ogre's far cell (3, 3), and not its near corner (4, 3).
    fields = {"ada": {"at": [3, 2], "size": "large", "reach": 10}, "bo": {"at": [7, 5], "reach": 10}}
    assert edge(pincer("3.5", **fields)) == (2, "normal")
    assert edge(pincer("5e", **fields)) == (0, "normal")


def test_f2_two_allies_opposite_do_not_stack():
    table = pincer("3.5")
    table.edit("cy", side="party", at=[7, 4], reach=10)
    assert edge(table) == (2, "normal")


@pytest.mark.parametrize("system", ["5e", "3.5"])
def test_f1_f2_nobody_flanks_with_a_bow(system):
    attack = pincer(system).preview("ada", "gnoll", kind="ranged")
    assert (attack["bonus"], attack["roll"], attack["modifiers"]) == (0, "normal", [])


def test_f1_flanking_and_the_gms_disadvantage_cancel_out():
    table = pincer()
    table.override("modifier", token="ada", roll="disadvantage", label="smoke", until="removed")
    assert edge(table) == (0, "normal")
    assert [modifier["roll"] for modifier in table.preview("ada", "gnoll")["modifiers"]].count("normal") == 0


def test_f1_a_waiting_attack_follows_the_board():
    table = pincer(bo={"at": [6, 5]})
    before = table.declare("ada", "gnoll")
    after = table.move("bo", (6, 4), mode="place")["attack"]
    assert (after["id"], before["roll"], after["roll"]) == (before["id"], "normal", "advantage")
