"""What a user can set."""

from duocade_kit import Duration

IDLE = Duration(
    "idle_seconds", 30_000, "the wait for a demonstration; 0 for none", low=0, high=86_400_000
)
DEMO = Duration(
    "demo_seconds", 20_000, "how long each game is demonstrated", low=1000, high=3_600_000
)

ALL = (IDLE, DEMO)
