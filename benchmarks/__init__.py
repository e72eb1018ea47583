"""Speed, against the floor of an empty server: make bench. docs/speed.md has the method and the figures."""
