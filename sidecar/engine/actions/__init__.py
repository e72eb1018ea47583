"""What a request does: running an action, running it again, and taking it back."""
