"""The cabinet in a window: its displays to look at, and its controls to work."""

import os

# pygame prints a banner as it is imported, and standard output belongs to `--json`.
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
