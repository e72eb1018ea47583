"""The open question, describing itself to one viewer."""

import logging
import math
from collections.abc import Set
from functools import lru_cache

from sidecar.board.creature import Creature
from sidecar.board.grid import Grid
from sidecar.board.space import Position, tidy
from sidecar.engine.actions.encounter import Encounter
from sidecar.engine.actions.referee import Referee
from sidecar.engine.history.facts import Json, why
from sidecar.engine.play.catalog import spoken
from sidecar.engine.play.fight import FightState
from sidecar.engine.play.forecast import forecasts
from sidecar.engine.play.question import PARTIES, Question, figures_for, wording
from sidecar.wire.views.english.terms import (
    COMPASS,
    DECLINE,
    GO,
    GONE,
    GROUND,
    OTHERS_STEP,
    OWN_STEP,
    STAY,
    UNSURE,
    WITHHELD,
)
from sidecar.wire.views.viewer import Viewer
from sidecar.wire.views.words import fill, say, say_or_omit

SECONDS_TO_ROLL = 4
"""How long before the time-out a tabletop should roll for somebody who has not answered."""


def prompt(opened: Json, viewer: Viewer, seconds_left: int | None) -> Json:
    question, details = viewer.catalog.questions.get(opened["kind"]), opened["details"]
    parties = details.get("attacker"), details.get("target")
    options = [{"id": id, **option} for id, option in opened["options"].items()]
    reason = say(opened["why"], viewer, parties)
    shown = {
        "id": opened["id"],
        "kind": opened["kind"],
        "form": _form(opened, options),
        "token": opened["token"],
        "title": reason,
        "help": GONE,
        "rule": opened["why"][0],
        "reason": reason,
        "options": options,
        "default": opened["default"],
        "suggested": opened["suggested"],
        "automatic": opened["automatic"],
        "order": question and question.order,
        "seconds_left": seconds_left,
    }
    for remark in opened.get("remarks", ()):
        if text := say_or_omit(remark, viewer, parties):
            shown["reason"] += f"; {text}"
    figures = figures_for(opened)
    if question is not None:
        title, help = wording(question, opened["why"][1])
        shown["title"] = fill(title, figures, question.words, viewer, parties)
        shown["help"] = fill(help, figures, question.words, viewer, parties)
    if "unsure" in opened:
        shown |= _unsure(opened["unsure"], shown["help"], viewer)
    if opened["is_save"]:
        shown["free"] = opened.get("free", False)
    if shown["form"] == "squares":
        _label_squares(opened, options, question, viewer)
    for option in options:
        if "label" not in option:
            option |= _label(option["id"], question, figures, viewer)
    return shown | _details(details, question, viewer)


def _unsure(doubts: list[Json], help: str, viewer: Viewer) -> Json:
    known, played = [one for one in doubts if viewer.knows(one["token"])], viewer.conditions
    causes = [
        say(why(None, code, who=one["token"], condition=one["condition"]), viewer)
        for one in known
        for code in ["unsure.sourceless" if one["condition"] in played else "unsure.unknown"]
    ]
    return {"unsure": known, "help": f"{UNSURE.format('; '.join(causes))} {help}"} if known else {}


def public_title(opened: Json | None, viewer: Viewer) -> str | None:
    """The open question, for those who only watch it. None if it names somebody unknown to them."""
    question = opened and viewer.catalog.questions.get(opened["kind"])
    if not opened or not question or not viewer.knows(opened["token"]):
        return None
    title = fill(wording(question, opened["why"][1])[0], figures_for(opened), question.words, viewer, ())
    return None if title == WITHHELD else title


def add_changes(shown: Json, encounter: Encounter, viewer: Viewer) -> None:
    """What each square would change. It takes a forecast, and so is given only with the state or under `notable`."""
    fight, opened = encounter.fight, encounter.fight.get("open")
    creatures, question = fight.board.creatures, fight.catalog.questions.get(opened["kind"])
    ids = [opened["token"], *(opened["details"].get(party, opened["token"]) for party in ("target", "attacker"))]
    if question is None or not all(id in creatures and viewer.knows(id) for id in ids):
        return
    chooser, target, attacker = (creatures[id] for id in ids)
    squares = [option for option in shown["options"] if "target_to" in option]
    unknown = [creatures[id] for id in viewer.unseen()]
    try:
        stored = [option for option in opened["options"].values() if "target_to" in option]
        found = forecasts(
            Referee(encounter.timeline, 0).new_play(), question, chooser, (target, attacker), stored, unknown
        )
    except Exception:
        # A forecast is a nicety, and the fight must open even if a rule is broken.
        logging.getLogger("sidecar").exception("A forecast failed")
        found = None
        encounter.timeline.abort()
    for option, forecast in zip(squares, found or (), strict=False):
        option["changes"] = [text for change in forecast.changes if (text := say_or_omit(change, viewer))]


def _form(opened: Json, options: list[Json]) -> str:
    if opened["is_save"]:
        return "roll"
    if "target_to" in options[0]:
        return "squares"
    # The first release stored no such flag, and of its questions only the offers lapsed for their owner alone.
    return "attack" if opened.get("gives_attack", opened["lapses"] == "for its owner") else "choice"


def unasked_roll(shown: Json, fight: FightState, present: Set[str] | None) -> Json:
    """What a tabletop should roll for a creature whose player does not, and when."""
    rolls = [option["id"] for option in shown["options"] if "check" in option]
    usual = shown["suggested"] if shown["suggested"] in rolls else next(iter(rolls), None)
    return {"roll_with": usual, "roll_in": _roll_in(shown, fight, present)}


def _roll_in(shown: Json, fight: FightState, present: Set[str] | None) -> float | None:
    """H5: at once by standing order, and a free roll just before its time is up, or at once if its players are away."""
    if "held" in fight.get("open") or not fight.running:
        return None
    owners = creature.owners if (creature := fight.board.creatures.get(shown["token"])) else []
    if shown["automatic"] or (shown["free"] and owners and present is not None and present.isdisjoint(owners)):
        return 0
    if shown["seconds_left"] is None or not shown["free"]:
        return None
    timeout = fight.rules.timeout
    return tidy(max(0, min(shown["seconds_left"], timeout) - min(SECONDS_TO_ROLL, timeout / 2)))


def _details(details: Json, question: Question | None, viewer: Viewer) -> Json:
    fields, shown = question.details if question else PARTIES, {}
    for name, value in details.items():
        field = fields.get(name)
        if field is None or field.kind is not Creature:
            if field is not None or name == "dc":
                shown[name] = value
        else:
            shown[name] = [id for id in value or () if viewer.knows(id)] if field.many else viewer.known(value)
    return shown


def _label(id: str, question: Question | None, figures: Json, viewer: Viewer) -> Json:
    if question is not None:
        for check in question.checks:
            if check.id == id:
                ability = {"ability": check.ability} if check.ability else {}
                return {"label": check.label, "check": {check.kind: id}} | ability
        if phrase := question.labels.get(id) or viewer.catalog.labels.get((question.kind, id)):
            return {
                "label": fill(phrase, figures, question.words, viewer, (figures.get("attacker"), figures.get("target")))
            }
    return {"label": DECLINE if id == "decline" else spoken(id)}


def _label_squares(opened: Json, options: list[Json], question: Question | None, viewer: Viewer) -> None:
    """`target_to` moves the `target`, and `attacker_to` the `attacker`; the one not named is whoever is asked."""
    grid, asked, details = viewer.board.grid, opened["token"], opened["details"]
    verb = question.labels.get("square", GO) if question else GO
    target_at, attacker_at = (
        _place(details.get("target", asked), viewer),
        _place(details.get("attacker", asked), viewer),
    )
    squares = [option for option in options if "target_to" in option]
    is_held = target_at is not None and not viewer.board.creatures[details.get("target", asked)].can_move
    # Where the other's step is not the chooser's to pick, it is named only if there is more than one.
    follows = (
        OWN_STEP
        if "attacker" not in details
        else OTHERS_STEP
        if any(one.get("attacker_to") != squares[0].get("attacker_to") for one in squares)
        else None
    )
    for option in squares:
        aim, step = option["target_to"], option.get("attacker_to")
        push = target_at and (aim[0] - target_at[0], aim[1] - target_at[1])
        follow = step and attacker_at and (step[0] - attacker_at[0], step[1] - attacker_at[1])
        met = "held" if is_held and option["consequence"] == "blocked" else option["consequence"]
        option |= _square_label(grid, verb, push, met, follows, follow)
        if target_at is None:
            option["target_to"] = None
        if step and attacker_at is None:
            option["attacker_to"] = None


def _place(id: str, viewer: Viewer) -> Position | None:
    creature = viewer.board.creatures.get(id)
    return creature.at if creature is not None and viewer.knows(id) else None


@lru_cache(1024)
def _square_label(
    grid: Grid, verb: str, push: Position | None, met: str, follows: tuple[str, str] | None, follow: Position | None
) -> Json:
    first = (f"{verb} {_way(grid, *push)}" if push else verb) + GROUND[met]
    if not follows:
        return {"label": first}
    joined, alone = (phrase.format(_way(grid, *follow)) for phrase in follows) if follow else ("", STAY)
    return {"label": first + joined, "halves": (first, alone)}


def _way(grid: Grid, x: float, y: float) -> str:
    across, down = grid.on_paper((y, x))[::-1] if grid.spec.get("columns") else grid.on_paper((x, y))
    point, cells = COMPASS[round(math.degrees(math.atan2(down, across)) / 45) % 8], round(grid.span((0, 0), (x, y)))
    return f"{tidy(cells * grid.feet)} ft {point}" if cells > 1 else point
