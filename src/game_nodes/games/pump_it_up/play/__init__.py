"""A song being played: its scroll, its judging and its score."""
