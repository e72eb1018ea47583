from sidecar.playtest.bout import Bout
from sidecar.playtest.comparison import Comparison
from sidecar.playtest.stage import Stage, line_up
from tests.tabletop import Tabletop

BOW = {"name": "Bow", "to_hit": 4, "damage": "1d6", "ranged": True}


def sheet(hp=10, ac=12, to_hit=4, damage="1d6", **more):
    return {"sheet": {"hp": hp, "ac": ac, "to_hit": to_hit, "damage": damage, **more}}


def stage_of(game):
    return Stage(line_up(game.encounter), game.fight.rules.spec, game.catalog)


def compared(table, *rules, fights=20, seed=0, processes=0):
    comparison = Comparison(table.game.encounter, rules, fights, seed)
    list(comparison.play(processes))
    return comparison.report()


class Watched(Bout):
    """Keeps what a tabletop would have sent. `first` wins initiative."""

    def __init__(self, stage, seed="0", first=None):
        super().__init__(stage, seed)
        self.sent, self.first = [], first

    def roll_initiative(self):
        order = super().roll_initiative()
        tokens = [{"id": one.id, "initiative": one.initiative} for one in self.stage.fighters]
        self.sent.append({"type": "scene.update", "tokens": tokens})
        return sorted(order, key=lambda sharing: sharing[0].id != self.first)

    def do(self, request, arm=None):
        self.sent.append(request)
        super().do(request, arm)

    def put_out(self, creature):
        super().put_out(creature)
        self.sent.append({"type": "scene.update", "tokens": [{"id": creature.id, "conditions": ["dead"]}]})

    def answer(self, play, asked, is_automatic):
        answer = super().answer(play, asked, is_automatic)
        self.sent.append({"type": "prompt.answer", "kind": asked.question.kind, "automatic": is_automatic, **answer})
        return answer

    def roll(self, attack):
        self.sent.append({"type": "attack.result"} | super().roll(attack))
        return self.sent[-1]


def first_turn(rules, *tokens, seed="0", **board):
    """What the first token does."""
    bout = Watched(stage_of(Tabletop(rules, *tokens, **board).game), seed, tokens[0]["id"])
    bout.play(1)
    starts = [number for number, request in enumerate(bout.sent) if request["type"] == "turn.start"]
    return bout.sent[starts[0] + 1 : [*starts, None][1]]


def kinds(turn):
    return [one.get("action") or one.get("kind") or one["type"] for one in turn if one["type"] != "attack.result"]


def path(turn):
    return [tuple(at) for one in turn if one["type"] == "token.move" for at in one["path"]]
