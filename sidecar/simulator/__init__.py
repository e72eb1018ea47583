"""Random play against a twin, for `check-pack` and for the sidecar's own tests."""
