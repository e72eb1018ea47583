"""The Battle Master's Riposte."""

from sidecar.pack import Attack, Fight, Offer, Pack, Play

pack = Pack(
    "riposte",
    title="Riposte",
    about="For its reaction, it strikes back at one who misses it in melee.",
    author="the 5e rulebooks",
    standard=True,
    only_for_features=True,
    systems=["5e"],
    before=["advance"],
)
RIPOSTE = pack.feature("riposte", "Riposte", "It may strike back after a melee miss, for its reaction")

QUESTION = pack.question(
    "riposte",
    "the Riposte",
    title="{who:creature} may strike back at {target:creature}",
    help="It costs a reaction and a superiority die, and provokes nothing.",
    labels={"take": "Riposte"},
)
MISSED = pack.reason("missed", "{target:creature} missed, so {attacker:creature} may Riposte", brief=True)


@pack.on_miss
def strike_back(play: Play, attack: Attack) -> None:
    """K36: it comes before the Slip. It is no attack of opportunity, so it starts no chain."""
    if attack.kind == "melee":
        play.offer(riposte, attack)


def riposte(fight: Fight, attack: Attack) -> Offer | None:
    me, enemy = attack.target, attack.attacker
    if me in RIPOSTE and fight.threatens(me, enemy):
        return Offer(QUESTION, me, MISSED(attacker=me, target=enemy), enemy, costly=True)
    return None
