"""Hits that take away a reaction, as Shocking Grasp does."""

from sidecar.pack import Attack, Fight, Opening, Pack, Play

pack = Pack(
    "shock",
    title="Hits that cost a reaction",
    about="Shocking Grasp and its like.",
    author="the 5e rulebooks",
    standard=True,
    hidden_too=True,
    systems=["5e"],
    before=["sentinel", "opportunity", "advance"],
)
NO_OPPORTUNITY = pack.condition("no_opportunity", "No attacks of opportunity", "It can still react in other ways")
CONDITIONS = {
    pack.tag("no-reactions", "No reactions", "After a hit the target cannot react until its turn"): "no_reactions",
    pack.tag("no-opportunity", "No attacks of opportunity", "The same, for those attacks only"): NO_OPPORTUNITY,
}
pack.words(condition={"no_reactions": "react", NO_OPPORTUNITY: "make attacks of opportunity"})

SHOCKED = pack.reason("shocked", "{who:creature} cannot {condition} until its turn starts", brief=True)
UNABLE = pack.reason("unable", "{who:creature} cannot make attacks of opportunity")


@pack.on_hit
def shock(play: Play, attack: Attack) -> None:
    """K33: it lasts until the target's next turn starts."""
    for tag in sorted(attack.tags & CONDITIONS.keys()) if attack.tags and attack.target.in_play else ():
        reason = SHOCKED(who=attack.target, condition=CONDITIONS[tag])
        play.give_condition(attack.target, CONDITIONS[tag], reason, until="its turn starts")


@pack.on_opening
def hold_back(fight: Fight, opening: Opening) -> None:
    if NO_OPPORTUNITY in opening.creature.conditions:
        opening.excuse("shock", UNABLE(who=opening.creature))
