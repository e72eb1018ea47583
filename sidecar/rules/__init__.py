"""The packs that come with the sidecar. Docstrings cite the clauses of docs/rules."""

from sidecar.pack import Pack
from sidecar.rules import (
    advance,
    armour,
    bodies,
    cover,
    engagement,
    flanking,
    footing,
    grappling,
    hit_points,
    opportunity,
    ranks,
    withdrawal,
)
from sidecar.rules.fifth import (
    conditions,
    flying,
    footwork,
    pack_tactics,
    polearm_master,
    protection,
    push,
    reactions,
    reckless,
    riders,
    riposte,
    sentinel,
    shock,
    war_caster,
)
from sidecar.rules.third import defensive_casting, five_foot_step, manoeuvres, modifiers, threats, tumble

_TEXTS = (engagement, flanking, ranks, withdrawal, opportunity, advance)
_FIFTH = (conditions, flying, riders, reckless, shock)
_FEATS = (sentinel, polearm_master, footwork, war_caster, pack_tactics, reactions, push, protection, riposte)
_SHARED = (bodies, grappling, footing, cover, hit_points)
_THIRD = (threats, modifiers, manoeuvres, five_foot_step, tumble, defensive_casting)

PACKS: list[Pack] = [module.pack for module in (*_TEXTS, *_FIFTH, *_FEATS, *_SHARED, *_THIRD, armour)]
"""In the order in which they act, but for what each says that it comes after or before."""
