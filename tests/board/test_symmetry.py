"""Two scenes that differ only in how they are drawn get the same rulings."""

from collections import Counter
from random import Random

import pytest

from tests.board.geometry import exact, minus, plus
from tests.board.scenes import KINDS, Motion, floats, scatter, start, steps_of

RULES = [
    {"system": "5e", "engagement": {}, "advance": {}, "opportunity": {}},
    {"system": "5e", "flanking": {}, "advance": {}, "opportunity": {}},
    {"system": "3.5", "flanking": {}, "advance": {}, "opportunity": {}},
]
SCENES = 24


def rulings(scene, turned=lambda step: step):
    """Every melee attack's modifiers, Advance and Slip, and what each step would provoke. Steps are `turned`."""
    send, places = start(scene), {token["id"]: exact(token["at"]) for token in scene["tokens"]}
    found = {}

    def step(token, to):
        return to and turned(minus(exact(to), places[token]))

    def options(reply, attacker, target):
        return {
            (step(target, option["target_to"]), step(attacker, option["attacker_to"]), option["consequence"])
            for prompt in reply["prompts"]
            for option in prompt["options"][:-1]
        }

    for mover in list(places)[:2]:
        for one in steps_of(scene["grid"]["kind"]):
            offers = send("path.preview", token=mover, path=[floats(plus(places[mover], one))])["provokes"]
            found["provokes", mover, turned(one)] = [offer["token"] for offer in offers]
    for attacker in places:
        for seen in send("token.modifiers", token=attacker)["attacks"]:
            target = seen["target"]
            attack = send("attack.declare", attacker=attacker, target=target)["attack"]
            found["modifiers", attacker, target] = attack["modifiers"]
            for outcome in ("hit", "miss"):
                reply = send("attack.result", attack=attack["id"], outcome=outcome)
                found[outcome, attacker, target] = options(reply, attacker, target)
    return found


def tally(found):
    met = Counter()
    for (what, *_), ruling in found.items():
        if what == "modifiers":
            met["bonus" if ruling[0]["bonus"] or ruling[0]["roll"] != "normal" else "no bonus"] += 1
        elif ruling:
            met[what] += 1
            met.update({option[2] for option in ruling} if what == "hit" else ())
    return met


def assert_rich(met):
    assert set(met) == {
        "bonus",
        "no bonus",
        "provokes",
        "hit",
        "miss",
        "open",
        "hazard",
        "difficult",
        "drop",
        "blocked",
    }
    assert min(met.values()) >= 10, met


@pytest.mark.parametrize("kind", KINDS)
def test_rotating_mirroring_or_shifting_a_board_changes_no_ruling(kind):
    met, sides = Counter(), 6 if kind == "hex" else 4
    for seed in range(SCENES):
        dice = Random(seed)
        scene = scatter(dice, kind, RULES[seed % 3])
        turns, mirrored = divmod((seed + seed // 12) % (2 * sides), 2)
        motion = Motion(kind, turns, bool(mirrored), (dice.randint(-9000, 9000), dice.randint(-9, 9)))
        expected = rulings(scene, motion.step)
        assert rulings(motion.scene(scene)) == expected, (seed, motion)
        met += tally(expected)
    assert_rich(met)


def test_a_gridless_board_with_tokens_on_whole_cells_plays_as_on_squares():
    met = Counter()
    for seed in range(SCENES):
        scene = scatter(Random(1000 + seed), "square", RULES[seed % 3])
        expected = rulings(scene)
        assert rulings(scene | {"grid": {"kind": "gridless"}}) == expected, seed
        met += tally(expected)
    assert_rich(met)
