"""When a 5-foot step is really a walk, in 3.5."""

from itertools import pairwise

from sidecar.pack import Fight, Pack, Play, Walk, Why, walks_this_turn

pack = Pack(
    "five_foot_step",
    title="The 5-foot step",
    about="A step into difficult ground, of more than a square, or in a turn with other walking, is a walk.",
    author="the 3.5 rulebook",
    standard=True,
    systems=["3.5"],
    needs_map=True,
    before=["opportunity"],
)
STEPPED = pack.state("stepped", bool, "who has taken a 5-foot step", until="turn ends")

A_WALK = "so this is a walk and no 5-foot step"
TOO_LONG = pack.reason("too_long", f"{{who:creature}} goes more than one square, {A_WALK}")
DIFFICULT = pack.reason("difficult", f"{{who:creature}} goes onto difficult ground, {A_WALK}")
CRAWLS = pack.reason("crawls", f"{{who:creature}} crawls, {A_WALK}")
HAS_WALKED = pack.reason("has_walked", f"{{who:creature}} has already moved this turn, {A_WALK}")
HAS_STEPPED = pack.reason("has_stepped", "{who:creature} has taken a 5-foot step, and may not walk in the same turn")


@pack.on_walk_start
def judge_the_step(play: Play, walk: Walk) -> None:
    """T6."""
    me = walk.mover
    if walk.mode == "walk" and me.body in STEPPED:
        play.warn(me, "not_a_step", HAS_STEPPED(who=me))
    elif walk.mode == "step" and (because := not_a_step(play.fight, walk)):
        walk.mode = "walk"
        play.warn(me, "not_a_step", because)
    elif walk.mode == "step" and walk.ahead and play.fight.round is not None:
        play.set(STEPPED, me.body, True)


def not_a_step(fight: Fight, walk: Walk) -> Why | None:
    me, ahead = walk.mover, walk.ahead
    cells = sum(max(abs(b.x - a.x), abs(b.y - a.y), abs(b.z - a.z)) for a, b in pairwise([me.space, *ahead]))
    if round(cells, 3) > max(1, 5 // fight.map.cell):
        return TOO_LONG(who=me)
    if me.is_prone:
        return CRAWLS(who=me)
    ways = [(space.x - me.space.x, space.y - me.space.y) for space in ahead]
    if any("difficult" in step.ground for step in fight.map.steps(me, ways)):
        return DIFFICULT(who=me)
    return HAS_WALKED(who=me) if ahead and fight.round is not None and walks_this_turn(me) else None
