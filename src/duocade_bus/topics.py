"""Every topic, for tests and outside nodes. The table is the engine's, since bags need it too."""

from duocade_engine.topics import *  # noqa: F403
