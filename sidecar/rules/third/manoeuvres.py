"""The special attacks of 3.5, which provoke before they are rolled."""

from collections.abc import Iterator

from sidecar.pack import OPPORTUNITY, Attack, Fight, Opening, Pack, Play, provoke

pack = Pack(
    "manoeuvres",
    title="Special attacks",
    about="A trip, bull rush, disarm, sunder or grapple provokes its target first.",
    author="the 3.5 rulebook",
    standard=True,
    systems=["3.5"],
    after=["opportunity"],
)
TITLES = {"trip": "Trip", "bull-rush": "Bull Rush", "disarm": "Disarm", "sunder": "Sunder", "grapple": "Grapple"}
TAGS = [pack.tag(name, title, "It provokes first") for name, title in TITLES.items() if name != "grapple"]
IMPROVED = {
    name: pack.feature(f"improved-{name}", f"Improved {title}", "That attack does not provoke its target")
    for name, title in TITLES.items()
}
BY_KIND = {"shove": "bull-rush", "grapple": "grapple"}
pack.words(manoeuvre={name: title.lower() for name, title in TITLES.items()})
pack.asks(OPPORTUNITY)

PROVOKES = pack.reason("provokes", "{target:creature} provokes {attacker:creature} with a {manoeuvre}", brief=True)
IS_IMPROVED = pack.reason("improved", "{who:creature} has the Improved feat for a {manoeuvre}")
SPOILT = pack.reason("spoilt", "{who:creature} is hurt, so its {manoeuvre} fails", brief=True)


@pack.before_roll
def lay_itself_open(play: Play, attack: Attack) -> None:
    """T10: a grapple or disarm fails if the attack that it provokes does damage."""
    name, me = next((tag for tag in TAGS if tag in attack.tags), BY_KIND.get(attack.kind)), attack.attacker
    if name is None or attack.kind == "ranged" or not play.fight.is_on("opportunity"):
        return
    was_able, answers = me.can_fight, list[Attack | None]()
    provoke(play, openings, attack, name, then=lambda play, opening: answers.append(opening.attack))
    if was_able and not me.can_fight:
        play.lose(attack)
    elif name in ("grapple", "disarm") and any(one and one.outcome == "hit" and one.damage != 0 for one in answers):
        play.lose(attack, SPOILT(who=me, manoeuvre=name))


def openings(fight: Fight, attack: Attack, name: str) -> Iterator[Opening]:
    """T10: it provokes its target, but with the Improved feat. A bull rush provokes all who threaten it."""
    me = attack.attacker
    for enemy in fight.near(me) if name == "bull-rush" else [attack.target]:
        if fight.has_in_reach(enemy, me):
            opening = Opening(enemy, me, PROVOKES(attacker=enemy, target=me, manoeuvre=name))
            if enemy is attack.target and me in IMPROVED[name]:
                opening.excuse("improved", IS_IMPROVED(who=me, manoeuvre=name))
            yield opening
