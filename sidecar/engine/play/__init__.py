"""What a rule holds: the fight, the play, an attack and a question. Only these refer to each other."""
