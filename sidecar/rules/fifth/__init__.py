"""The feats, traits and conditions of 5e, in both editions, that bear on melee."""
