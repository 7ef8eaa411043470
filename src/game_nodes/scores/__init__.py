"""The lasting scores: their file, their tables, and the thread that keeps them."""
