"""Reads a 5e stat block, as a GM copies it, into a creature's figures."""
