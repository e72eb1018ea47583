"""Scenario files: a board and a list of requests. docs/scenarios.md has the format."""
