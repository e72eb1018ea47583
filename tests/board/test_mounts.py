"""A rider and its mount."""

import pytest

from tests.rules.common import ABSENT, decline_all, having, is_prone, is_quiet, offer, pushes, strike
from tests.tabletop import Tabletop, foe, ground, hero, refusal


def cavalry(*others, rules="tactical", knight=None, horse=None, **board):
    """The horse fills (2, 4) to (3, 5), with the knight on its back and the gnoll to the east."""
    return Tabletop(
        rules,
        hero("horse", (2, 4), size="large", speed=60, traits=["no_melee"]) | (horse or {}),
        hero("knight", (2, 4), mount="horse") | (knight or {}),
        foe("gnoll", (4, 4)),
        *others,
        **board,
    )


def test_a_rider_strikes_and_is_struck_from_all_its_mounts_space():
    table = cavalry()
    for pair in [("knight", "gnoll"), ("gnoll", "knight")]:
        table.declare(*pair)
        assert table.warnings == []


def test_a_rider_is_flanked_across_its_mount_and_weighs_its_own_size():
    table = cavalry(foe("hyena", (1, 5)), rules="engagement")
    table.miss("hyena", "knight")
    assert table.miss("gnoll", "knight")["bonus"] == 1


@pytest.mark.parametrize("moved", ["knight", "horse"])
@pytest.mark.parametrize("mode", ["walk", "teleport"])
def test_whichever_is_moved_both_go_and_both_come_back_on_undo(moved, mode):
    table = cavalry(rules="engagement")
    table.move(moved, (2, 9), mode=mode)
    assert table.at("knight") == table.at("horse") == (2, 9)
    table.undo()
    assert table.at("knight") == table.at("horse") == (2, 4)


def test_a_rider_keeps_its_seat_on_the_mount():
    table = cavalry(rules="engagement", knight={"at": [3, 5]})
    table.move("knight", (3, 8))
    assert (table.at("knight"), table.at("horse")) == ((3, 8), (2, 7))


def test_a_riders_advance_takes_its_mount_along():
    table = cavalry(knight={"speed": 0})
    table.hit("knight", "gnoll")
    table.pick((5, 4), (3, 4))
    table.answer("decline")
    assert table.forced == {"gnoll": (5, 4), "knight": (3, 4), "horse": (3, 4)}


@pytest.mark.parametrize("target", ["knight", "horse"])
def test_the_pair_is_pushed_as_one_by_the_mounts_size_and_the_one_hit_falls(target):
    table = cavalry(terrain=[ground("difficult", (1, 5))])
    table.hit("gnoll", target)
    assert pushes(table) == {(1, 3): "open", (1, 4): "difficult", (1, 5): "difficult"}
    table.pick((1, 4), (3, 4))
    assert "larger" in table.prompt["grounds"]
    table.answer("decline")
    assert table.at("knight") == table.at("horse") == (1, 4)
    assert [id for id in ("knight", "horse") if is_prone(table, id)] == [target]


def test_the_mount_decides_whether_they_move_and_what_troubles_them():
    table = cavalry(horse=having("restrained"))
    table.miss("gnoll", "knight")
    assert is_quiet(table)
    table = cavalry(horse=having("flying"), terrain=[ground("drop", (1, 4))])
    table.hit("gnoll", "knight")
    assert set(pushes(table).values()) == {"open"}


@pytest.mark.parametrize("moved", ["knight", "horse"])
def test_a_ride_provokes_once_at_the_token_that_was_moved(moved):
    table = cavalry()
    table.move(moved, (0, 4))
    assert offer(table) == ("gnoll", moved)
    assert decline_all(table) == ["gnoll"]


@pytest.mark.parametrize("moved", ["knight", "horse"])
def test_the_mounts_disengage_covers_its_rider(moved):
    table = cavalry()
    table.act("horse", "disengage")
    table.move(moved, (0, 4))
    assert is_quiet(table)


def test_a_ride_ends_when_the_horse_is_cut_down():
    table = cavalry(rules={"opportunity": {}})
    table.move("horse", (0, 4))
    strike(table, "hit", down="dead")
    assert table.at("knight") == table.at("horse") == (2, 4)


def test_riding_off_ends_the_riders_engagement():
    table = cavalry(rules="engagement")
    table.miss("knight", "gnoll")
    table.move("horse", (0, 4), (2, 4))
    assert (table.token("knight")["focus"], table.token("gnoll")["focus"]) == (None, None)


@pytest.mark.parametrize("moved", ["knight", "horse"])
def test_a_rider_withdraws_at_half_its_mounts_speed_whichever_token_is_dragged(moved):
    table = cavalry(rules="old-school")
    table.turn("knight", sharing=["horse"])
    table.move(moved, (-4, 4))
    assert (table.token("knight")["stances"], table.warnings) == (["withdraw"], [])
    table.turn("gnoll")
    table.move("gnoll", (-2, 4))
    assert offer(table) == ("knight", "gnoll")


@pytest.mark.parametrize("moved", ["knight", "horse"])
def test_both_are_exposed_by_a_retreat_whichever_token_is_dragged(moved):
    table = cavalry(foe("hyena", (-6, 4)), rules="old-school")
    table.turn("knight", sharing=["horse"])
    table.move(moved, (-5, 4))
    assert [table.preview("hyena", target)["bonus"] for target in ("knight", "horse")] == [2, 2]


@pytest.mark.parametrize("gone", [*ABSENT, "removed"])
def test_a_rider_whose_mount_is_gone_stands_on_its_own(gone):
    table = cavalry()
    if gone == "removed":
        table.send("scene.update", remove=["horse"])
    else:
        table.edit("horse", **gone)
    table.declare("knight", "gnoll")
    assert table.warnings == ["out_of_reach"]
    table.move("knight", (0, 0))
    assert {token for (token,) in table.effects("move", "token")} == {"knight"}


def test_a_rider_whose_mount_was_removed_can_still_be_updated():
    table = cavalry()
    table.send("scene.update", remove=["horse"])
    table.edit("knight", **having("prone"))
    assert is_prone(table, "knight")


def test_felling_the_rider_does_not_send_its_horse_over_a_cliff_with_no_save():
    table = cavalry(terrain=[ground("drop", (1, 4), (1, 5))])
    table.hit("gnoll", "knight", down="dead")
    if table.asking:
        table.answer("suggested")
    assert table.at("horse") == (2, 4)


def test_a_mount_cannot_itself_ride():
    table = cavalry(hero("barge", (0, 0)))
    assert "cannot itself ride" in refusal(table.edit, "horse", mount="barge").message
