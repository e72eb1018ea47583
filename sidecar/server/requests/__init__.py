"""The requests that are not play, a file for each subject."""
