"""Who may connect, and what each may reach: keys and pairing."""
