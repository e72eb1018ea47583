"""Creatures, grids, walls and terrain: pure geometry that knows no pack."""
