"""What 3.5 adds to threatening, flanking and provoking."""
