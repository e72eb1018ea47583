"""The encounter: facts and their reducer, actions, questions and undo. It names no pack."""
