"""Who sat where during one match, and so whose its scores and its rounds are."""

from bisect import bisect_right
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from operator import attrgetter
from typing import Any

from duocade_engine.match.journal import notes
from duocade_kit import BUTTONS, LONGEST_NAME, Event, Seat, axes_of, player_key
from duocade_kit.names import seats_of

# The keyboard belongs to seat 1. The system's buttons and the switches have no seat.
SEAT_OF_CONTROL = {
    "text": 1,
    **{axis: seat for seat in (1, 2) for axis in axes_of(seat)},
    **{button: seat for seat in (1, 2) for button in BUTTONS if button.startswith(f"p{seat}_")},
}
_TICK = attrgetter("tick")


@dataclass(frozen=True)
class Turn:
    """One player's time in a seat, from `tick` until the seat's next turn."""

    tick: int
    seat: Seat
    player: int = 0  # tells people apart, since a name may be missing, repeated or given later
    sources: tuple[str, ...] = ()  # those that the player has played with. None: they only sit

    def as_note(self, number: int) -> dict[str, Any]:
        """Return the value of the journal's note for this turn in seat `number`."""
        details = {"player": self.player, "sources": list(self.sources)}
        return {"tick": self.tick, "seat": number, **vars(self.seat), **details}


@dataclass(frozen=True)
class Owner:
    """Who owns a score or a round. If several players `shared` the seat, it has no name."""

    seat: Seat
    shared: bool = False


class Seating:
    """Each seat's turns. A journal of format 1 has none: its seats are its bots, or people."""

    def __init__(self, bots: Sequence[str]) -> None:
        self._turns = [[Turn(0, seat)] for seat in seats_of(bots)]
        self.later_names: dict[int, str] = {}  # by seat: given or corrected after the match

    def add_note(self, name: str, value: Mapping[str, Any]) -> None:
        """Take one of the journal's notes `SEATS` and `NAME`."""
        number, text = int(value["seat"]), _text(value["name"])
        if not 1 <= number <= len(self._turns):
            raise ValueError(f"there is no seat {number}")
        if name == notes.NAME:
            self.later_names[number] = text
            return
        sources = tuple(map(_text, value["sources"]))
        seat = Seat(text, _text(value["kind"]))
        turn, turns = Turn(int(value["tick"]), seat, int(value["player"]), sources), self._turns
        if turn.tick < turns[number - 1][-1].tick:
            raise ValueError("the changes of player are out of order")
        turns[number - 1].append(turn)

    def turns(self, number: int) -> Sequence[Turn]:
        return self._turns[number - 1]

    def at(self, tick: int) -> tuple[Seat, ...]:
        """Return who is in each seat at a tick."""
        return tuple(_turn_at(turns, tick).seat for turns in self._turns)

    def shown(self, tick: int, *, ended: bool) -> tuple[Seat, ...]:
        """Return who the screens should name: those who played, once that is settled."""
        if ended or self.later_names:
            return tuple(Seat() if owner.shared else owner.seat for owner in self.owners())
        return self.at(tick)

    def is_taken_over(self, tick: int) -> bool:
        """Return whether a tick is after a take-over, before which players are numbered below 0."""
        has_past = any(turn.player < 0 for turns in self._turns for turn in turns[1:2])
        return has_past and any(_turn_at(turns, tick).player >= 0 for turns in self._turns)

    def is_played_back(self) -> bool:
        """Return whether a bag's inputs worked any seat."""
        return any(owner.seat.kind == "playback" for owner in self.owners())

    def owners(self) -> tuple[Owner, ...]:
        """Return who played each seat in the whole match."""
        return tuple(
            self._owner(number, [turn for turn in turns if turn.sources], turns[-1])
            for number, turns in enumerate(self._turns, 1)
        )

    def owners_between(
        self, first: int, last: int, events: Mapping[int, Iterable[Event]]
    ) -> tuple[Owner, ...]:
        """Return who played each seat in those ticks, both included. `events` are by tick."""
        moves = {
            (SEAT_OF_CONTROL.get(event.control), tick)
            for tick in range(first, last + 1)
            for event in events.get(tick, ())
            if event.is_press or event.control not in BUTTONS
        }
        owners = []
        for number, turns in enumerate(self._turns, 1):
            moved = (_turn_at(turns, tick) for seat, tick in moves if seat == number)
            begun = (turn for turn in turns if first <= turn.tick <= last)
            played = sorted({turn for turn in (*moved, *begun) if turn.sources}, key=_TICK)
            owners.append(self._owner(number, played, _turn_at(turns, last)))
        return tuple(owners)

    def _owner(self, number: int, played: Sequence[Turn], sitting: Turn) -> Owner:
        """Return who played these turns, programs too, or else whoever is `sitting` there."""
        played = played or [sitting]
        # Each player's last seat, since a name may be given in the middle of the match.
        latest = {(turn.player, turn.seat.kind): turn.seat for turn in self._turns[number - 1]}
        seats = {turn.player: latest[turn.player, turn.seat.kind] for turn in played}
        # One name or bot is one player, as before and after a take-over.
        players = {(s.kind, s.bot or player_key(s.name) or player) for player, s in seats.items()}
        seat, shared = seats[played[-1].player], len(players) > 1
        if shared:
            programs = (each.kind for each in seats.values() if not each.is_person)
            seat = Seat(kind=min(programs, key=_precedence, default="person"))
        if number in self.later_names and not (shared or seat.bot):
            seat = replace(seat, name=self.later_names[number])
        return Owner(seat, shared)


def _precedence(kind: str) -> tuple[bool, bool]:
    """Sort first the kinds that store no score."""
    return kind != "playback", not kind.startswith("bot:")


def _turn_at(turns: Sequence[Turn], tick: int) -> Turn:
    return turns[max(bisect_right(turns, tick, key=_TICK) - 1, 0)]


def _text(value: str) -> str:
    return value.encode(errors="replace").decode()[: LONGEST_NAME + len("node:")]
