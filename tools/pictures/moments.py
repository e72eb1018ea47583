"""Plays an example up to one of its requests, and keeps what the engine shows and says then."""

from itertools import islice
from typing import NamedTuple

from sidecar.engine.history.facts import Json
from sidecar.scenario.examples import example
from sidecar.scenario.playing import play
from sidecar.wire.game import Game
from sidecar.wire.views.english.terms import WORDS


class Tableau(NamedTuple):
    state: Json
    attack: Json | None
    question: Json | None
    trails: dict[str, list[list[int]]]
    """For each creature that has moved this turn, its squares from the one that it left."""
    title: str
    text: str


def moment(name: str, number: int) -> Tableau:
    game, state, trails = Game(), Json(), dict[str, list[list[int]]]()
    for _, request, result in islice(play(example(name), game), number + 1):
        if request["type"] == "turn.start":
            trails = {}
        for move in (effect for effect in result["effects"] if effect["kind"] == "move"):
            trails.setdefault(move["token"], [state["tokens"][move["token"]]["at"]]).extend(move["path"])
        state = game.send({"type": "state.get"})["state"]
    attack, question = result["attack"], next(iter(result["prompts"]), None)
    if question:
        title, *rest = question["title"], question["reason" if question["form"] == "attack" else "help"]
    elif attack:
        attacker, target = (state["tokens"][attack[who]]["name"] for who in ("attacker", "target"))
        title = f"{attacker} {WORDS['kind'][attack['kind']]} {target}"
        rest = [modifier["reason"] for modifier in attack["modifiers"]]
    else:
        first, *others = outcome(game, result)
        title, *rest = *first.split(": ", 1), *others
    text = " ".join(f"{line[0].upper()}{line[1:].rstrip('.')}." for line in rest)
    return Tableau(state, attack, question, trails, title, text)


def outcome(game: Game, result: Json) -> list[str]:
    """What the first rule to change anything did, from a player's log, which names no coordinates."""
    latest = {"type": "log.get", "after": result["revision"] - 1}
    logs = zip(game.send(latest)["log"], game.send(latest | {"as": "reader"})["log"], strict=True)
    effects = [effect for effect in result["effects"] if effect["rule"]]
    reasons = [effect["reason"] for effect in effects if effect["rule"] == effects[0]["rule"]]
    return [players["text"] for gms, players in logs if gms["text"] in reasons]
