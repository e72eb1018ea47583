"""The packs that come with the sidecar. Docstrings cite the clauses of docs/rules."""

from sidecar.pack import Pack
from sidecar.rules import advance, engagement, flanking, opportunity, ranks, withdrawal

PACKS: list[Pack] = [module.pack for module in (engagement, flanking, ranks, withdrawal, opportunity, advance)]
