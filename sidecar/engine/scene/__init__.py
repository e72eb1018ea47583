"""Every change to the board, whether a sync, an edit or an undo: `diff` cuts it down, `apply` records it, and `checks`
refuses what cannot be played on. An undo comes to such a change through `reports` and `merge`.
"""
