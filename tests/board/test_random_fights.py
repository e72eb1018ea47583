"""Whatever is answered, the sidecar moves nobody illegally and every chain comes to an end."""

from collections import Counter
from random import Random

import pytest

from tests.board.geometry import exact, fault, overlap, plus
from tests.board.scenes import KINDS, SIDE, floats, scatter, start, steps_of


class Witness:
    """Follows the effects as a tabletop would, and checks each forced move."""

    def __init__(self, scene, met):
        self.scene, self.kind, self.met = scene, scene["grid"]["kind"], met
        self.tokens = {token["id"]: dict(token) for token in scene["tokens"]}

    def crowded(self, token, apart_from=()):
        others = [other for id, other in self.tokens.items() if id != token["id"] and id not in apart_from]
        return any(overlap(self.kind, token, other) for other in others)

    def watch(self, reply):
        moves = [effect for effect in reply["effects"] if effect["kind"] == "move"]
        for move in moves:
            token = self.tokens[move["token"]]
            for place in move["path"]:
                assert fault(self.scene, token, place) is None, move
                token["at"] = place
                self.met["moves"] += 1
                self.met["big moves"] += token["size"] in ("large", "huge")
        # The two moves of an Advance or a Slip are one change.
        assert not any(self.crowded(self.tokens[move["token"]]) for move in moves), moves
        return reply

    def check_offer(self, prompt, attacker, target):
        """The options that are not taken must be as legal as the one that is."""
        for option in prompt["options"]:
            moves = [(target, option.get("target_to")), (attacker, option.get("attacker_to"))]
            moves = [(self.tokens[id], to) for id, to in moves if to]
            if option.get("consequence") == "blocked":
                token, to = moves[0]
                self.met[fault(self.scene, token, to) or ("creature" if self.crowded(token | {"at": to}) else "?")] += 1
                continue
            after = [token | {"at": to} for token, to in moves]
            assert not any(fault(self.scene, token, to) for token, to in moves), option
            assert not any(self.crowded(token, [one["id"] for one in after]) for token in after), option
            assert len(after) < 2 or not overlap(self.kind, *after), option


@pytest.mark.parametrize("kind", KINDS)
def test_nobody_is_moved_into_a_wall_a_solid_cell_or_another_creature(kind):
    met = Counter()
    for seed in range(16):
        dice = Random(seed)
        scene = scatter(dice, kind, {"advance": {"obligatory": True}}, walls=7)
        if kind != "hex":
            scene["grid"] |= {"width": SIDE + 3, "height": SIDE + 3}
        send, witness = start(scene), Witness(scene, met)
        for attacker in dice.choices(list(witness.tokens), k=14):
            if targets := [attack["target"] for attack in send("token.modifiers", token=attacker)["attacks"]]:
                target = dice.choice(targets)
                attack = send("attack.declare", attacker=attacker, target=target, kind=dice.choice(["melee", "shove"]))
                outcome = dice.choice(["hit", "miss"]) if attack["attack"]["kind"] == "melee" else "hit"
                reply = witness.watch(send("attack.result", attack=attack["attack"]["id"], outcome=outcome))
                while reply["prompts"]:
                    [prompt] = reply["prompts"]
                    witness.check_offer(prompt, attacker, target)
                    save = {"total": 1} if prompt["kind"] == "halt" else {}
                    option = "str" if save else dice.choice(prompt["options"])["id"]
                    reply = witness.watch(send("prompt.answer", prompt=prompt["id"], option=option, **save))
    needed = ["moves", "big moves", "wall", "solid", "creature"] + ["edge"] * (kind != "hex")
    assert min(met[what] for what in needed) >= 10, met


def take_everything(dice, send, reply, allowed):
    """Takes every attack that is offered. Returns how many were rolled."""
    rolled = Counter()
    # Each attack brings at most its offer, its roll, an Advance or Slip, and a Halt.
    for _ in range(4 * sum(allowed.values()) + 1):
        if attack := reply["attack"]:
            rolled[attack["attacker"]] += 1
            assert rolled[attack["attacker"]] <= allowed[attack["attacker"]]
            reply = send("attack.result", attack=attack["id"], outcome=dice.choice(["hit", "miss"]))
        elif reply["prompts"]:
            [prompt] = reply["prompts"]
            save = {"total": dice.randint(1, 20)} if prompt["kind"] == "halt" else {}
            reply = send("prompt.answer", prompt=prompt["id"], option=prompt["suggested"], **save)
        else:
            return rolled.total()
    raise AssertionError("the chain did not end")


@pytest.mark.parametrize("kind", KINDS)
def test_every_chain_of_attacks_of_opportunity_ends(kind):
    lengths = []
    for seed in range(12):
        dice = Random(seed)
        settings = {"order": ["after", "interrupt"][seed % 2], "reflexes": "stock"}
        rules = {"system": dice.choice(["5e", "3.5"]), "opportunity": settings} | ({"advance": {}} if seed % 3 else {})
        scene = scatter(dice, kind, rules, creatures=10, walls=1)
        for token in scene["tokens"]:
            token |= {"traits": ["combat_reflexes"], "dex_mod": dice.choice([0, 0, 1, 2])}
        mover, send = scene["tokens"][0], start(scene)
        goal = plus(exact(mover["at"]), [5 * axis for axis in dice.choice(steps_of(kind))])
        reply = send("token.move", token=mover["id"], path=[floats(goal)])
        allowed = {token["id"]: 1 + token["dex_mod"] for token in scene["tokens"]}
        lengths.append(take_everything(dice, send, reply, allowed))
    assert sum(length >= 5 for length in lengths) >= 4, lengths
