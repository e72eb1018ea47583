"""Dynamic Combat Movement: a hit may Advance, the target may Halt it, and a miss lets the defender Slip."""

from collections.abc import Mapping
from typing import ClassVar

from sidecar.engine.attack import Attack
from sidecar.engine.pack import Command, Pack, Setting
from sidecar.engine.play import Play
from sidecar.rules.advance.drive import advance, shove
from sidecar.rules.advance.exchange import RULE, Exchange
from sidecar.rules.advance.halt import rule_on_halt
from sidecar.rules.advance.slip import slip


class Advance(Pack):
    name = RULE
    title = "Advance and Slip"
    about = "A hit may drive the target back a step, unless it Halts; a miss lets the defender Slip aside."
    author = "Larry2233, after BakaEngel"
    settings: ClassVar[Mapping[str, Setting]] = {
        "obligatory": Setting("Whether an Advance or melee Slip must be taken", (False, True)),
        "ranged_slip": Setting("Whether a ranged miss allows a Slip", (False, True)),
        "familiars": Setting("Whether a familiar Advances with its caster's size", (False, True)),
        "halt_dc": Setting("A Halt's DC: half the damage, or 8 + CR or proficiency", ("damage", "proficiency")),
        "on_opportunity": Setting("Whether attacks of opportunity give an Advance or Slip", (True, False)),
        "obstacles": Setting(
            "Whether a foe may be pushed into trouble at will, or only when cornered", ("allowed", "cornered")
        ),
    }
    overrides: ClassVar[Mapping[str, Command]] = {"halt": Command(rule_on_halt)}

    def after_attack(self, play: Play, attack: Attack) -> None:
        exchange = Exchange(play, attack)
        if attack.outcome == "miss":
            if attack.kind != "shove":
                slip(exchange)
        elif attack.kind == "melee":
            advance(exchange)
        elif attack.kind == "shove":
            direction = exchange.direction
            advance(exchange)
            shove(exchange, direction)
