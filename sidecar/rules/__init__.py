"""The house rules, one pack each. Comments cite the clauses of docs/rules.md."""

from sidecar.engine.pack import Pack
from sidecar.rules.advance import Advance
from sidecar.rules.engagement import Engagement
from sidecar.rules.flanking import Flanking
from sidecar.rules.opportunity import Opportunity
from sidecar.rules.ranks import Ranks
from sidecar.rules.withdrawal import Withdrawal

PACKS: dict[str, Pack] = {
    pack.name: pack for pack in (Engagement(), Flanking(), Ranks(), Withdrawal(), Opportunity(), Advance())
}
"""In the order in which they act: the attacks that one provokes come before its Advance or Slip (O9)."""
