"""The seven songs that ship, from the easiest to the hardest.

Their order, names, pace and steps belong to the rules' version, because journals do not hold them.
"""

from game_nodes.games.pump_it_up.listing import slug
from game_nodes.games.pump_it_up.shipped.arrangement import Arrangement
from game_nodes.games.pump_it_up.shipped.originals import ARPEGGIO_STUDY, OVERCLOCK
from game_nodes.games.pump_it_up.shipped.traditional import (
    HAPPY_BIRTHDAY,
    JINGLE_BELLS,
    MAGGIE,
    NABIYA,
    TWINKLE,
)

SHIPPED = (TWINKLE, NABIYA, HAPPY_BIRTHDAY, MAGGIE, ARPEGGIO_STUDY, JINGLE_BELLS, OVERCLOCK)
BY_NAME = {song.name: song for song in SHIPPED}


def shipped_song(text: str) -> Arrangement | None:
    """Find one by its name or title, in any letter case. A path is neither."""
    if "/" in text or "." in text:
        return None
    return next((song for song in SHIPPED if slug(text) in (song.name, slug(song.title))), None)
