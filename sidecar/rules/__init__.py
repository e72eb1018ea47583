"""The packs that come with the sidecar. Docstrings cite the clauses of docs/rules."""

from sidecar.pack import Pack
from sidecar.rules import advance, bodies, engagement, flanking, opportunity, ranks, withdrawal
from sidecar.rules.fifth import (
    conditions,
    footwork,
    pack_tactics,
    polearm_master,
    push,
    reactions,
    sentinel,
    war_caster,
)
from sidecar.rules.third import cover, defensive_casting, threats, tumble

_TEXTS = (engagement, flanking, ranks, withdrawal, opportunity, advance)
_FIFTH = (conditions, sentinel, polearm_master, footwork, war_caster, pack_tactics, reactions, push)
_THIRD = (threats, cover, tumble, defensive_casting)

PACKS: list[Pack] = [module.pack for module in (*_TEXTS, *_FIFTH, bodies, *_THIRD)]
"""In the order in which they act, but for what each says that it comes after or before."""
