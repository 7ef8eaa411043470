"""The radio's three nodes: one for each board, and the emulated pair."""
