"""Plays one fight twice, with and without what its players do not know of, and compares all that they are sent."""
