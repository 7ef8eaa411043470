"""Whether a match belongs to a study, whose bags are never pruned."""

from typing import Any

from duocade_kit import Game, Start, StudyLabel

# The journal of an outside game says so under this name, as its rules may not be at hand later.
STUDY_RESOURCE = "duocade/study"


def is_study(game: Game[Any], start: Start) -> bool:
    labels = (option.name for option in game.options if isinstance(option, StudyLabel))
    return any(map(start.options.get, labels))
