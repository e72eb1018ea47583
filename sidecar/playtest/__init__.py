"""Plays one board many times by the real engine, to tell what a set of rules will do to the party."""
