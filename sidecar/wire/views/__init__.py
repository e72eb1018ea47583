"""What goes out: each viewer's JSON, and the words in it."""
