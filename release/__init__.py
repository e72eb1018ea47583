"""Makes the files that a release publishes."""
