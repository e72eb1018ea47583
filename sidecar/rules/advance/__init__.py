"""Dynamic Combat Movement: a hit may Advance, the target may Halt it, and a miss lets the defender Slip."""

from sidecar.pack import Attack, Play
from sidecar.rules.advance.drive import advance, shove
from sidecar.rules.advance.slip import slip
from sidecar.rules.advance.terms import pack


@pack.after_attack
def manoeuvre(play: Play, attack: Attack) -> None:
    """A2, A10, S1: a melee hit or a successful shove allows an Advance, and a missed attack roll a Slip."""
    if attack.outcome == "miss":
        if not attack.is_contest:
            slip(play, attack)
    elif attack.kind == "melee":
        advance(play, attack)
    elif attack.kind == "shove":
        direction = play.fight.map.direction(attack.attacker, attack.target)
        advance(play, attack)
        shove(play, attack, direction)


__all__ = ["pack"]
