"""Users' files: where they are, and how text and CSV are read and written."""
