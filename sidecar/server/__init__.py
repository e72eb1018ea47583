"""Connections, keys, timers, the journal and the few HTTP routes."""
