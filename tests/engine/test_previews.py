from tests.tabletop import Tabletop, foe, hero


def melee():
    return Tabletop(
        "tactical",
        hero("knight", (2, 2), reach=10),
        hero("squire", (2, 4)),
        foe("ghoul", (2, 3)),
        foe("wight", (4, 2), orders={"opportunity": "never"}),
        foe("archer", (9, 9)),
    )


def test_modifiers_against_every_enemy_in_reach():
    table = melee()
    table.miss("squire", "ghoul")
    before = table.send("state.get")
    attacks = table.send("token.modifiers", token="knight")["attacks"]
    assert [(attack["target"], attack["bonus"], attack["id"]) for attack in attacks] == [
        ("ghoul", 1, None),
        ("wight", 0, None),
    ]
    assert table.send("state.get") == before


def test_a_path_preview_names_each_square_and_enemy_and_changes_nothing():
    table = melee()
    before = table.send("state.get")
    preview = table.send("path.preview", token="knight", path=[[3, 2], [3, -1]])
    assert preview["path"] == [[3, 2], [3, 1], [3, 0], [3, -1]]
    assert preview["provokes"] == [
        {"at": [3, 2], "token": "ghoul", "kind": "opportunity"},
        {"at": [3, 1], "token": "wight", "kind": "opportunity"},
    ]
    assert table.send("state.get") == before


def test_a_preview_looks_past_what_declaring_would_settle():
    table = melee()
    table.move("ghoul", (3, 3), (8, 3))
    asked = table.prompt
    preview = table.send("attack.preview", attacker="squire", target="ghoul")
    assert [warning["code"] for warning in preview["warnings"]] == ["out_of_reach"]
    assert preview["prompts"] == [asked] and table.at("ghoul") == (3, 3)


def test_a_path_preview_warns_of_too_far():
    table = Tabletop("old-school", hero("knight", (0, 0), speed=10))
    [warning] = table.send("path.preview", token="knight", path=[[7, 0]])["warnings"]
    assert warning["message"] == "Knight has walked 35 ft this turn, and running allows 30 ft"
