"""What has happened: facts, the state that they add up to, and the log. Nothing here knows a rule."""
