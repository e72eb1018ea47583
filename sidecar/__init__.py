"""Melee house rules for virtual tabletops. docs/architecture.md says which names are public."""

__version__ = "0.3.0"
