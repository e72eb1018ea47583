"""Ranks, from Introducing Late Night Fighting: a fight with no map."""

from sidecar.rules.ranks import acts, attacks
from sidecar.rules.ranks.formation import pack

__all__ = ["acts", "attacks", "pack"]
