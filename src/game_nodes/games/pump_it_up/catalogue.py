"""The songs on offer: the shipped ones, then those that `setup.read` knows of.

Each resource is read only when a player gets to it, so a journal holds no more than was seen:

    songs/count         how many songs are installed
    songs/entry/N       the `Listing` of one of them, from 0
    songs/find/TEXT     the `Listing` for the option `song`
    songs/chart/KEY     the `Chart` of an `Edition`, or null if it has gone
"""

from collections.abc import Callable
from typing import Any

from duocade_kit import BadInput, Sound, choose
from game_nodes.games.pump_it_up.chart import Chart
from game_nodes.games.pump_it_up.checked import require
from game_nodes.games.pump_it_up.listing import Edition, Listing
from game_nodes.games.pump_it_up.shipped import BY_NAME, SHIPPED, shipped_song
from game_nodes.games.pump_it_up.sounds import melody


class Catalogue:
    def __init__(self, read: Callable[[str], Any]) -> None:
        self._read = read

    def wrap(self, place: int) -> int:
        """Bring a place in the list round to its other end."""
        if 0 <= place < len(SHIPPED):
            return place
        installed = self._read("songs/count") or 0
        require(type(installed) is int and 0 <= installed < 2**31, "the number of songs")
        return place % (len(SHIPPED) + int(installed))

    def at(self, place: int) -> Listing:
        if place < len(SHIPPED):
            return SHIPPED[place].listing
        return Listing.from_json(self._read(f"songs/entry/{place - len(SHIPPED)}"))

    def find(self, text: str) -> Listing:
        """Look up the option `song`, or raise `BadInput`."""
        if song := shipped_song(text):
            return song.listing
        found = self._read(f"songs/find/{text}")
        if found is None:
            return BY_NAME[choose("song", text, BY_NAME)].listing
        listing = Listing.from_json(found)
        if listing.problem:
            raise BadInput(listing.problem)
        return listing

    def load(self, edition: Edition) -> tuple[Chart, Sound] | None:
        """Fetch a chart and its music, unless its file has changed since it was listed."""
        if song := BY_NAME.get(edition.key):
            return song.chart, song.sound
        found = self._read(f"songs/chart/{edition.key}")
        if found is None:
            return None
        chart = Chart.from_json(found)
        return chart, melody(edition.key, chart)
