import re
import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sidecar.statblock.reading import read_creature
from sidecar.wire.errors import RequestError
from sidecar.wire.game import Game
from sidecar.wire.presets import BUILT_IN
from tests.statblock.blocks import FEN_STALKER, REED_SNIPER


def read(text):
    return read_creature(text, BUILT_IN)


def stalker(old, new):
    assert old in FEN_STALKER
    return read(FEN_STALKER.replace(old, new))


def test_the_2014_layout():
    claw = {"to_hit": 6, "damage": "1d8+4+1d6", "tags": ["restrain"]}
    assert read(FEN_STALKER) == {
        "creature": {
            "name": "Fen Stalker",
            "size": "large",
            "speed": 20,
            "fly": 40,
            "str_mod": 4,
            "dex_mod": -1,
            "cr": 5,
            "proficiency": 3,
            "reach": 10,
            "reaches": [5],
            "senses": {"blindsight": 30},
            "immune": ["poisoned", "prone"],
            "features": ["hover", "pack-tactics", "shield"],
            "sheet": {
                "ac": 16,
                "hp": 85,
                "str_save": 7,
                "dex_save": -1,
                "skills": {"athletics": 7},
                "strikes": 3,
                **claw,
                "escape_dc": 14,
                "attacks": [
                    {"name": "Long Claw", "reach": 10, **claw},
                    {"name": "Bone Spear", "to_hit": 7, "damage": "2d6+4", "reach": 5},
                    {"name": "Bone Spear (ranged)", "to_hit": 7, "damage": "1d6-1", "ranged": True},
                ],
            },
        },
        "unread": ["Left to you: Marsh Gas"],
    }


def test_the_2024_layout():
    knife = {"to_hit": 5, "damage": "1d4+3"}
    assert read(REED_SNIPER) == {
        "creature": {
            "name": "Reed Sniper",
            "size": "medium",
            "speed": 35,
            "str_mod": -1,
            "dex_mod": 3,
            "cr": 0.5,
            "proficiency": 2,
            "reach": 5,
            "senses": {"truesight": 10},
            "immune": ["charmed"],
            "features": ["no_provoke"],
            "sheet": {
                "ac": 13,
                "hp": 22,
                "str_save": -1,
                "dex_save": 5,
                "strikes": 2,
                **knife,
                "attacks": [
                    {"name": "Knife", "reach": 5, **knife},
                    {"name": "Blowpipe", "to_hit": 5, "damage": "1", "ranged": True},
                ],
            },
        },
        "unread": ["Knife: what else a hit does is left to you", "Left to you: Duck"],
    }


def wrapped(text, width):
    lines = (part for line in text.splitlines() for part in textwrap.wrap(line, width))
    return "\r\n".join(lines).replace("-", "-\u00ad\u2010\u2011").replace("Str ", "S tr ").replace("fl", "\ufb02")


def markdown(text):
    text = re.sub(r"(?m)^(Armor Class|Hit Points|Speed|Senses|AC|HP|CR)\b", r"- **\1:**", text)
    text = re.sub(r"(?m)^([A-Z][\w ]+\.) ", r"***\1*** ", text).replace("Hit:", "_Hit:_")
    text = re.sub(r"(?m)^(?=\d+ \(|STR|Str|Int).*", lambda row: "|" + re.sub(r" (?!\()", " | ", row[0]) + "|", text)
    return "> ## " + text.replace("grappled", "[grappled](rules.md#grappled)").replace("\n", "\n>\n> ")


COPIES = {
    "narrow column": lambda text: wrapped(text, 31),
    "wide column": lambda text: wrapped(text, 52),
    "split words": lambda text: text.replace("damage", "dam-\nage").replace("-1", "\u22121"),
    "markdown": markdown,
    "web page": lambda text: "\ufeffHome\nMonsters\n" + text.replace(" ft", "\u00a0ft").replace(") ", ")\t"),
    "html": lambda text: "".join(f"<p><b>{line}</b></p>" for line in text.replace("-", "&minus;").splitlines()),
    "one line": lambda text: " ".join(text.split()),
    "capital headings": lambda text: text.replace("Actions", "ACTIONS").replace("Traits", "TRAITS"),
}


@pytest.mark.parametrize("copy", COPIES)
@pytest.mark.parametrize("block", [FEN_STALKER, REED_SNIPER], ids=["2014", "2024"])
def test_a_block_reads_the_same_however_it_was_copied(block, copy):
    assert read(COPIES[copy](block)) == read(block)


@pytest.mark.parametrize(
    ("said", "strikes"),
    [
        ("makes two attacks, only one of which can be a spear attack", 2),
        ("makes one Claw attack, two Spear attacks, and one Bite attack", 4),
        ("makes two claw attacks or three spear attacks", 2),
        ("can use its gas. It then makes four attacks: one with its claw and three with its spear", 4),
        ("makes two Claw attacks, and it can replace one attack with a use of Marsh Gas", 2),
        ("makes three attacks with its claw, one of which can be a spear attack", 3),
        ("makes as many attacks as it has arms", None),
    ],
)
def test_multiattack_is_counted_by_its_first_choice(said, strikes):
    result = stalker("makes three attacks: two with its claws and one with its spear", said)
    assert result["creature"]["sheet"].get("strikes") == strikes
    assert ("Multiattack" in result["unread"][-1]) == (strikes is None)


@pytest.mark.parametrize("how", ["must fail a DC 12 Strength saving throw to be", "can instead be"])
def test_a_grapple_that_needs_a_save_or_a_choice_is_left_to_the_gm(how):
    result = stalker("The target is grappled", f"The target {how} grappled")
    assert "tags" not in result["creature"]["sheet"] and result["creature"]["sheet"]["escape_dc"] == 14
    assert result["unread"][0] == "Long Claw: what else a hit does is left to you"


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("8 (1d8 + 4) slashing", "1d8 + 4 slashing"),
        ("8 (1d8 + 4) slashing", "(1d8+4) slashing"),
        ("4) slashing", "4) bludgeoning, piercing, or slashing"),
        ("Fen Stalker\n", "Fen Stalker\nMM\np237\n"),
        ("fly 40 ft.", "flying 40 ft."),
        ("fly 40 ft.", "40 ft. fly"),
        ("fly 40 ft.", "climb or fly 40 ft."),
        ("reach 10 ft.", "10 ft. reach"),
        ("Challenge 5 (1,800 XP)\n", "Challenge 5 (1,800 XP)\nDamage Resistances cold\n"),
    ],
)
def test_a_homemade_blocks_own_ways_read_the_same(old, new):
    assert stalker(old, new) == read(FEN_STALKER)


def test_immunities_below_the_challenge_rating_count():
    assert "blinded" in stalker("XP)\n", "XP)\nCondition Immunities blinded\n")["creature"]["immune"]


def test_the_usual_attack_is_none_that_needs_a_prone_target():
    assert stalker("reach 10 ft., one target", "reach 5 ft., one prone target")["creature"]["sheet"]["to_hit"] == 7


def test_a_swimmer_has_its_swimming_speed_and_a_swarm_is_one():
    assert stalker("20 ft., fly 40 ft. (hover)", "0 ft., swim 50 ft.")["creature"]["speed"] == 50
    swarm = stalker("Large monstrosity", "Medium swarm of Tiny beasts")["creature"]
    assert swarm["size"] == "medium" and "swarm" in swarm["features"]


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("16 (hide, shield)", "12 + the spell's level", "Check its armour class: 12 + the spell's level"),
        ("85 (10d10 + 30)", "half its maker's", "Check its hit points: half its maker's"),
        ("+6 to hit", "your bonus to hit", "Long Claw: no attack bonus was found"),
        ("reach 10 ft.", "reach 3 m", "Long Claw: no reach in feet was found, so it has 5 ft"),
        ("Fen Stalker\n", "", "No name was found"),
        ("Marsh Gas", f"\n{REED_SNIPER}\nMarsh Gas", "There is more than one stat block, and only the first was read"),
    ],
)
def test_what_was_not_understood_is_said(old, new, said):
    assert said in stalker(old, new)["unread"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "No stat block"),
        ("The door has AC 15 and 18 hit points.", "No stat block"),
        ("Orc\nMedium humanoid\nAC 13, touch 10, flat-footed 13\nhp 6\nSpeed 30 ft.", "3.5"),
    ],
)
def test_other_text_is_refused(text, cause):
    with pytest.raises(RequestError, match=cause) as refusal:
        read(text)
    assert refusal.value.code == "invalid"


NOISE = st.text(max_size=4) | st.sampled_from(["0", "999", "99999", "\n", "(", ". ", "-", "x" * 300])


@settings(max_examples=150, deadline=None)
@given(st.sampled_from([FEN_STALKER, REED_SNIPER]), st.lists(st.tuples(st.integers(0, 900), st.integers(0, 9), NOISE)))
def test_whatever_is_read_from_a_damaged_block_can_be_put_on_the_board(text, damage):
    for at, length, noise in damage:
        text = text[:at] + noise + text[at + length :]
    try:
        token = read(text)["creature"] | {"id": "it", "side": "foes", "at": [0, 0]}
    except RequestError as refusal:
        assert refusal.code == "invalid"
    else:
        assert Game().send({"type": "scene.sync", "tokens": [token]})["type"] == "result"


@pytest.mark.parametrize("gap", [" ", "\n", "\n\n"])
def test_a_hyphenated_word_is_whole_however_its_lines_were_joined(gap):
    broken = FEN_STALKER.replace("poison damage", f"poi-{gap}son damage").replace("poisoned", f"poi-{gap}soned")
    assert read(broken) == read(FEN_STALKER)


def test_a_grapples_limit_of_size():
    result = stalker("The target is grappled", "If the target is Large or smaller, it is grappled")
    assert (result["creature"]["sheet"]["grapples_up_to"], result["unread"]) == ("large", ["Left to you: Marsh Gas"])


@pytest.mark.parametrize(
    ("hold", "limit"),
    [
        ("If it is no larger than Medium, it is grappled (escape DC 12).", "medium"),
        ("A Small or Medium creature is grappled (escape DC 12).", "medium"),
        ("The target is grappled (escape DC 12) if it is Huge or smaller.", "huge"),
        ("The target is grappled (escape DC 12). If it is Small or smaller, it is also swallowed.", None),
    ],
)
def test_only_the_grapples_own_sentence_limits_it(hold, limit):
    block = f"Eel\nAC 9\nHP 9\nSpeed 9 ft.\nCR 1\nBite. Melee Attack Roll: +1, reach 5 ft. Hit: 1 damage. {hold}"
    assert read(block)["creature"]["sheet"].get("grapples_up_to") == limit


def test_of_two_grapples_the_usual_attacks_counts_and_the_gm_is_told():
    attack = "{}. Melee Attack Roll: +1, reach {} ft. Hit: 1 damage. If {} or smaller, it is grappled (escape DC {}).\n"
    both = attack.format("Claw", 5, "Small", 12) + attack.format("Tail", 10, "Large", 14)
    result = read(f"Eel\nAC 9\nHP 9\nSpeed 9 ft.\nCR 1\n{both}")
    assert [result["creature"]["sheet"][figure] for figure in ("grapples_up_to", "escape_dc")] == ["large", 14]
    assert "Its grapples differ, and all have the escape DC and size limit of Tail" in result["unread"]
