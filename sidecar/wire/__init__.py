"""Requests to actions, and results to each viewer's JSON."""
