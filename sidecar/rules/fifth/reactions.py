"""The monsters that react more than once a round."""

from collections.abc import Sequence

from sidecar.pack import Creature, Field, Fight, Pack, Play, Refusal

pack = Pack(
    "reactions",
    title="Extra reactions",
    about="The marilith's Reactive, and the hydra's Reactive Heads.",
    standard=True,
    only_for_features=True,
    systems=["5e"],
)
REACTIVE = pack.feature(
    "reactive", "Reactive", "Its reaction returns at the start of every turn", sheet_names=["Reactive"]
)
REACTIVE_HEADS = pack.feature(
    "reactive-heads",
    "Reactive Heads",
    "One attack of opportunity a round for each head",
    sheet_names=["Reactive Heads"],
)
USUAL_HEADS = pack.setting("heads", "How many heads a hydra starts with", 5, least=1, most=100)

HEADS = pack.state("heads", int, "how many heads each hydra has")
REACTS_AGAIN = pack.reason("reacts_again", "{who:creature} is Reactive, and has its reaction back")
HAS_HEADS = pack.reason("has_heads", "The GM gives {who:creature} {heads} heads", by_gm=True)
NO_HEADS = pack.reason("no_heads", "{who:creature} does not have Reactive Heads; give it that feature first")


@pack.on_turn_start
def react_again(play: Play, creatures: Sequence[Creature]) -> None:
    """K12: its reaction returns at the start of every turn."""
    for creature in REACTIVE.holders(play.fight):
        play.restore_reaction(creature, REACTS_AGAIN(who=creature))


@REACTIVE_HEADS.on_attacks_a_round
def one_for_each_head(fight: Fight, me: Creature, usual: int) -> int:
    """K13: one for each head, unless it is flat-footed. With Combat Reflexes too, it has the larger number."""
    return usual and max(usual, HEADS[me] or USUAL_HEADS[fight])


@pack.override(
    "heads",
    "Count its heads",
    "A hydra has an attack of opportunity a round for each",
    fields={
        "token": Field("The token's id", Creature),
        "heads": Field("How many it has now", int, label="Heads now", least=1, most=100),
    },
)
def count_heads(play: Play, token: Creature, heads: int) -> None:
    if token not in REACTIVE_HEADS:
        raise Refusal(NO_HEADS(who=token))
    play.set(HEADS, token, heads, HAS_HEADS(who=token, heads=heads))
