"""Hit points, for creatures that have `sheet.hp` in a fight that no tabletop drives."""

from collections.abc import Callable
from functools import cache

from sidecar.pack import Attack, Creature, Field, Fight, Pack, Play, Refusal, party_of

pack = Pack(
    "hit_points",
    title="Hit points",
    about="Counts them for each creature that has them, unless a tabletop keeps its own.",
    standard=True,
    hidden_too=True,
    unprefixed=True,
)
FATES = ("unconscious", "dead")
Fates = Callable[[Creature], str]
HEROES = pack.setting("heroes", "What a hero is at 0 hit points", "unconscious", choices=FATES)
MONSTERS = pack.setting("monsters", "What a monster is at 0 hit points", "dead", choices=FATES)
SHOWS_BLOODIED = pack.setting("bloodied", "Players see who is at half its hit points or fewer", True)

# What is left and not what is lost, so that correcting its figure neither fells nor revives it.
WOUNDED = pack.state("wounded", int, "the hit points of the hurt", until="changed, come what may", default=-1)
TEMPORARY = pack.state("temp_hp", int, "temporary hit points", until="changed, come what may")

WHO = "{who:creature}"
LEFT = pack.reason("hp.left", f"{WHO} has {{left}} of {{most}} hit points", without_figures="")
SHIELDED = pack.reason("hp.shielded", f"{WHO} loses {{amount}} temporary hit points", without_figures="")
DROPS = pack.reason("hp.drops", f"{WHO} drops, and is {{fate}}", brief=True)
RISES = pack.reason("hp.rises", f"{WHO} is no longer {{fate}}", brief=True)
STILL_DOWN = pack.reason("hp.still_down", f"{WHO} is still prone")
HURT = pack.reason("hp.hurt", f"{WHO} takes {{amount}} damage", without_figures=f"{WHO} is hurt", by_gm=True)
HALVED = pack.reason("hp.halved", f"{WHO} takes half: {{amount}}", without_figures=f"{WHO} is hurt", by_gm=True)
HEALED = pack.reason("hp.healed", f"{WHO} is healed for {{amount}}", without_figures="", by_gm=True)
BOLSTERED = pack.reason("hp.bolstered", f"{WHO} has {{amount}} temporary hit points", without_figures="", by_gm=True)
UNCOUNTED = pack.reason("hp.uncounted", f"No hit points are counted for {WHO}")
NOBODY = pack.reason("hp.nobody", "Pick at least one creature")


def points_left(fight: Fight, creature: Creature) -> int:
    most = fight.hit_points(creature)
    return min(WOUNDED[creature], most) if creature in WOUNDED else most


def _fates(fight: Fight) -> Fates:
    """Few blows down anybody, so the party is looked for only when one does."""
    party = cache(lambda: party_of(fight.creatures))
    return lambda creature: HEROES[fight] if creature.owners or creature.side == party() else MONSTERS[fight]


def _leave(play: Play, creature: Creature, left: int) -> None:
    most = play.fight.hit_points(creature)
    left = min(max(left, 0), most)
    play.set(WOUNDED, creature, left if left < most else None, LEFT(who=creature, left=left, most=most))


def _hurt(play: Play, creature: Creature, amount: int, fates: Fates | None) -> None:
    """K37: temporary hit points go first."""
    if spared := min(amount, TEMPORARY[creature]):
        play.set(TEMPORARY, creature, TEMPORARY[creature] - spared, SHIELDED(who=creature, amount=spared))
    if amount > spared:
        _leave(play, creature, points_left(play.fight, creature) - (amount - spared))
        fate = fates(creature) if fates and not points_left(play.fight, creature) else None
        if fate and creature.conditions.isdisjoint({"dead", fate}):
            play.give_condition(creature, fate, DROPS(who=creature, fate=fate))


def _heal(play: Play, creature: Creature, amount: int, fates: Fates) -> None:
    """K39: it ends only what dropping does, so a hero whom the GM has marked dead stays so."""
    fate, left = fates(creature), points_left(play.fight, creature)
    play.note(HEALED(who=creature, amount=amount))
    _leave(play, creature, left + amount)
    if amount and not left and fate == "dead":
        play.end_condition(creature, "dead", RISES(who=creature, fate="dead"))
    if amount and not left and creature.conditions & set(FATES) == {"unconscious"}:
        play.end_condition(creature, "unconscious", RISES(who=creature, fate="unconscious"))
        play.give_condition(creature, "prone", STILL_DOWN(who=creature))


@pack.on_damage
def take_it_off(play: Play, attack: Attack) -> None:
    """K38: where the result says what the hit leaves it, that stands."""
    if not play.fight.exempt(attack.target, pack.name):
        _hurt(play, attack.target, int(attack.damage or 0), None if attack.downed else _fates(play.fight))


@pack.override(
    "hit_points",
    "Hurt or heal",
    "Changes the hit points of several creatures in one step",
    fields={
        "change": Field("What is done to them", ("hurt", "heal", "temporary")),
        "amount": Field("How many hit points", int, least=0, most=100_000),
        "targets": Field("Who gets the whole amount", Creature, many=True, optional=True),
        "halved": Field("Who gets half, rounded down", Creature, many=True, optional=True),
    },
)
def hurt_or_heal(
    play: Play, change: str, amount: int, targets: list[Creature] | None, halved: list[Creature] | None
) -> None:
    shares = dict.fromkeys(targets or (), amount) | dict.fromkeys(halved or (), amount // 2)
    if not shares:
        raise Refusal(NOBODY())
    fates = _fates(play.fight)
    for creature, share in shares.items():
        if not play.fight.hit_points(creature):
            raise Refusal(UNCOUNTED(who=creature))
        if change == "hurt":
            play.note((HURT if share == amount else HALVED)(who=creature, amount=share))
            _hurt(play, creature, share, fates)
        elif change == "heal":
            _heal(play, creature, share, fates)
        else:
            # They do not add up: it keeps the larger, and 0 takes them away.
            kept = share and max(share, TEMPORARY[creature])
            play.set(TEMPORARY, creature, kept, BOLSTERED(who=creature, amount=kept))


@pack.shows("hp", "token", Field("The hit points that it has left, where they are counted", int), private="to its side")
def left(fight: Fight) -> dict[Creature, int]:
    return {one: points_left(fight, one) for one in fight.creatures if fight.hit_points(one)}


@pack.shows("temp_hp", "token", Field("Its temporary hit points, if it has any", int), private="to its side")
def temporary(fight: Fight) -> dict[Creature, int]:
    return {one: TEMPORARY[one] for one in TEMPORARY.holders(fight) if fight.hit_points(one)}


@pack.shows("bloodied", "token", Field("There if it has half its hit points or fewer, and is not at 0", bool))
def bloodied(fight: Fight) -> dict[Creature, bool]:
    wounded = WOUNDED.holders(fight) if SHOWS_BLOODIED[fight] else ()
    return {one: True for one in wounded if 0 < 2 * points_left(fight, one) <= fight.hit_points(one)}
