"""Joins the open pages to the cabinet's topics. It has no socket, thread or clock of its own."""

from collections.abc import Callable
from functools import partial
from typing import Any

from display_nodes.control_rules import clicked_row
from display_nodes.web import protocol
from display_nodes.web.protocol import SEATS, message
from display_nodes.web.seats import PageSeat, Publish, checked_name, from_page, same_secret, works
from display_nodes.web.sounds import SoundStore
from display_nodes.web.views import WATCHING, Views
from display_nodes.web.visitor import AWAY_US, Visitor
from display_nodes.web.waiting_line import Line, Place
from duocade_bus import topics
from duocade_engine.messages.cabinet import CabinetCommand
from duocade_engine.messages.game import ReplayCommand
from duocade_engine.messages.inputs import Report
from duocade_kit import BUTTONS, SECOND_US, BadInput, Sound

ANNOUNCE_US = 5 * SECOND_US  # for which a new hub says that the seats of its last run are free


class Hub:
    """The open pages and their seats. All times are microseconds by one steady clock."""

    def __init__(
        self,
        publish: Publish,
        sounds: SoundStore,
        *,
        source: str,
        host_key: str,
        max_visitors: int,
        host_steers: bool = False,
    ) -> None:
        self.views = Views(sounds)
        self.visitors: list[Visitor] = []
        self._publish, self._sounds = publish, sounds
        self._host_key, self._max_visitors = host_key, max_visitors
        self._host_steers = host_steers
        self._seats = {
            n: PageSeat(n, source if n == 1 else f"{source}/{n}", publish) for n in SEATS
        }
        self._line = Line(max_visitors)
        self._locked = False  # then only the host takes a seat
        self._beat_us = 0
        self._announces_until_us = 0
        self._missing = False

    def listeners(self) -> list[tuple[topics.Topic[Any], Callable[[Any], None]]]:
        """Return each topic that it reads, with its callback."""
        return [
            *self.views.listeners(),
            (topics.BUTTONS, self._hear_buttons),
            (topics.EFFECT, partial(self._play, "effect")),
            (topics.TONE, partial(self._play, "tone")),
        ]

    def join(
        self, now_us: int, *, seat_key: str = "", browser_key: str = "", host_key: str = ""
    ) -> Visitor:
        """Let a page in. There is always room for the host, and for a player who comes back.

        `browser_key` is the key of another tab, which keeps its seat or place unless it is away.
        """
        visitor = Visitor(
            now_us,
            is_host=same_secret(host_key, self._host_key),
            steers_from_seat=not self._host_steers,
        )
        seat = self._seat_of(seat_key)
        if not seat and (other := self._seat_of(browser_key)) and other.status(now_us) != "taken":
            seat = other
        if len(self.visitors) >= self._max_visitors and not (seat or visitor.is_host):
            visitor.dropped = "full"
            return visitor
        if seat:
            self._unseat(seat)
            visitor.seat = seat
            seat.hold({}, now_us)
            seat.come_back()
        elif place := self._place_of(seat_key, browser_key, now_us):
            if before := self._visitor_at(place):
                before.place = None
            visitor.place, place.heard_us = place, now_us
        self.visitors.append(visitor)
        self._show_seats(now_us)
        return visitor

    def leave(self, visitor: Visitor, now_us: int) -> None:
        """Forget a page. Its seat is kept for it."""
        visitor.dropped = visitor.dropped or "gone"
        if visitor in self.visitors:
            self.visitors.remove(visitor)
            if visitor.seat:
                self._go_away(visitor.seat, now_us)
            self._show_seats(now_us)

    def receive(self, visitor: Visitor, text: str, now_us: int) -> None:
        if visitor.dropped:
            return
        if visitor.place:
            visitor.place.heard_us = now_us
        try:
            if request := visitor.receive(text, now_us):
                self._obey(visitor, request, now_us)
        except BadInput as error:
            visitor.answer(message("refused", text=str(error)))
        if visitor.dropped:
            self.leave(visitor, now_us)
        elif visitor.seat and visitor.seat.status(now_us) != "taken":
            visitor.seat.come_back()
            self._show_seats(now_us)

    def outgoing(self, visitor: Visitor, now_us: int) -> list[str | bytes]:
        view = self.views.by_seat[visitor.seat.number if visitor.seat else WATCHING]
        return visitor.outgoing(view, now_us)

    def heartbeat(self, now_us: int) -> None:
        """Notice silent pages, and repeat the seats' reports. Call it ten times a second."""
        since_last_us, self._beat_us = now_us - self._beat_us, now_us
        for visitor in list(self.visitors):
            visitor.heartbeat(now_us, since_last_us)
            if visitor.dropped:
                self.leave(visitor, now_us)
            elif visitor.seat and visitor.is_away(now_us):
                self._go_away(visitor.seat, now_us)
        if not (self.views.state and self._announces_until_us):  # no cabinet has been heard yet
            self._announces_until_us = now_us + ANNOUNCE_US
        for seat in self._seats.values():
            seat.tell_cabinet(now_us, repeat_free=now_us < self._announces_until_us)
            # Before its first tick, the game waits to hear from every input node.
            if seat.key or (seat.number == 1 and not self.views.state):
                seat.repeat(now_us)
        for place in self._line.expired(now_us):
            self._leave_line(place)
        self._seat_the_line(now_us)
        self._show_seats(now_us)
        self.views.show_result()

    def close(self, now_us: int) -> None:
        """Free the seats, since the cabinet may run on without the page."""
        for seat in self._seats.values():
            self._free(seat, now_us)

    def _seat_of(self, key: str) -> PageSeat | None:
        return next((seat for seat in self._seats.values() if same_secret(key, seat.key)), None)

    def _place_of(self, key: str, browser_key: str, now_us: int) -> Place | None:
        other = self._line.find(browser_key)
        return self._line.find(key) or (None if other and self._is_here(other, now_us) else other)

    def _visitor_at(self, place: Place) -> Visitor | None:
        return next((visitor for visitor in self.visitors if visitor.place is place), None)

    def _is_here(self, place: Place, now_us: int) -> bool:
        return now_us - place.heard_us <= AWAY_US and self._visitor_at(place) is not None

    def _obey(self, visitor: Visitor, request: protocol.Request, now_us: int) -> None:
        match request:
            case protocol.Input() if visitor.seat:
                self._take_input(visitor, visitor.seat, request, now_us)
            case protocol.Steer(action, seconds) if visitor.may_steer:
                self._steer(visitor.seat or self._seats[1], action, seconds, now_us)
            case protocol.Tap(display, share) if visitor.seat is self._seats[1]:
                row = clicked_row(display, share, self.views.text_lines)
                self._publish(topics.COMMAND, CabinetCommand("tap", row, display))
            case _:
                self._obey_seating(visitor, request, now_us)

    def _obey_seating(self, visitor: Visitor, request: protocol.Request, now_us: int) -> None:
        match request:
            case protocol.Sit(number, name):
                if self._locked and not visitor.is_host:
                    raise BadInput("The host has locked the seats.")
                self._seat_the_line(now_us)
                self._sit(visitor, self._seats[number], name, now_us)
            case protocol.Wait(name) if not (visitor.seat or visitor.place):
                visitor.place = self._line.add(checked_name(name), now_us)
            case protocol.Watch() if visitor.place:
                self._leave_line(visitor.place)
            case protocol.Lock(on) if visitor.is_host:
                self._locked = on
            case protocol.Free(number, sitting) if (
                visitor.is_host or visitor.seat is self._seats[number]
            ):
                if sitting != self._seats[number].sitting:
                    raise BadInput(f"Someone else has seat {number} now.")
                self._free(self._seats[number], now_us)

    def _steer(self, seat: PageSeat, action: str, seconds: float, now_us: int) -> None:
        if action != "back":
            self._publish(topics.REPLAY_COMMAND, ReplayCommand(action, seconds))
        elif self.views.replaying:  # a late tap must not leave the match that follows
            seat.tap("menu", now_us)

    def _hear_buttons(self, report: Report) -> None:
        if all(report.source != seat.source for seat in self._seats.values()):
            self.views.lamps.press_elsewhere(name for name, down in report.values.items() if down)

    def _take_input(
        self, visitor: Visitor, seat: PageSeat, given: protocol.Input, now_us: int
    ) -> None:
        controls = self.views.info.controls
        pressed = {} if self.views.replaying else from_page(seat.number, given.values)
        values = {
            name: value
            for name, value in pressed.items()
            if works(seat.number, name, controls) and (value or name not in BUTTONS)
        }
        values = seat.pause_first.apply(values, now_us, running=self.views.running)
        stamp_us, is_too_old = visitor.time_input(given, now_us)
        if is_too_old:  # it may only let go
            seat.hold({name: seat.held[name] for name in seat.held if name in values}, now_us)
            return
        self.views.lamps.press_on_page((values.keys() - seat.held.keys()) & controls.keys())
        text = given.text if works(seat.number, "text", controls) else ""
        seat.hold(values, stamp_us, text)

    def _sit(self, visitor: Visitor, seat: PageSeat, name: str, now_us: int) -> None:
        if seat.is_occupied(now_us):
            raise BadInput(f"Seat {seat.number} is taken.")
        name = checked_name(name)
        for old in filter(None, (visitor.seat, seat)):
            self._free(old, now_us)
        # A page from the line keeps its key, since it may reload before it has stored another.
        seat.take(name, now_us, visitor.place.key if visitor.place else "")
        self.views.lamps.change_visitor(seat.number)
        self.views.show_lamps()
        visitor.seat = seat
        if visitor.place:
            self._leave_line(visitor.place)
        self._show_seats(now_us)

    def _seat_the_line(self, now_us: int) -> None:
        """Seat the first in line whose page is here, in each free seat."""
        for seat in self._seats.values():
            if self._locked or seat.is_occupied(now_us):
                continue
            place = next((it for it in self._line.places if self._is_here(it, now_us)), None)
            if not (place and (visitor := self._visitor_at(place))):
                return
            if seat.number == 1 and (idle := self._idle_in_seat_2(now_us)):  # it came earlier
                self._sit(idle, seat, self._seats[2].name, now_us)
            else:
                self._sit(visitor, seat, place.name, now_us)

    def _idle_in_seat_2(self, now_us: int) -> Visitor | None:
        """Return seat 2's visitor, if it is here and the game has no part for it."""
        seat = self._seats[2]
        if seat.status(now_us) != "taken" or works(2, "pause", self.views.info.controls):
            return None
        return next((visitor for visitor in self.visitors if visitor.seat is seat), None)

    def _leave_line(self, place: Place) -> None:
        self._line.places.remove(place)
        if visitor := self._visitor_at(place):
            visitor.place = None

    def _free(self, seat: PageSeat, now_us: int) -> None:
        self._unseat(seat)
        seat.free(now_us)
        self._show_seats(now_us)

    def _unseat(self, seat: PageSeat) -> None:
        for visitor in self.visitors:
            if visitor.seat is seat:
                visitor.seat = None

    def _go_away(self, seat: PageSeat, now_us: int) -> None:
        views = self.views
        has_part = works(seat.number, "pause", views.info.controls) and not views.replaying
        plays = has_part and not views.playing(seat.number).bot
        seat.go_away(views.state if plays else None, now_us)

    def _show_seats(self, now_us: int) -> None:
        """Tell the pages and the cabinet who sits where, and whether a player is missing."""
        state, seats = self.views.state, self._seats.values()
        for seat in seats:
            seat.tell_cabinet(now_us)
        missed = [seat.number for seat in seats if state and seat.is_missed(state, now_us)]
        if missed or self._missing:
            self._missing = bool(missed)
            self._publish(topics.CONTROLLER_LOST, self._missing)
        numbers = {place: number for number, place in enumerate(self._line.places, 1)}
        for visitor in self.visitors:
            visitor.place_number = numbers[visitor.place] if visitor.place else 0
        self.views.show(
            "seats",
            seats=[self._describe(seat, now_us) for seat in seats],
            missed=missed,
            watchers=sum(not (visitor.seat or visitor.place) for visitor in self.visitors),
            line=[place.name for place in self._line.places],
            locked=self._locked,
        )

    def _describe(self, seat: PageSeat, now_us: int) -> dict[str, object]:
        playing = self.views.playing(seat.number)
        return {
            "name": seat.name,
            "label": seat.label(playing),
            "bot": bool(playing.bot),
            "status": seat.status(now_us),
            "sitting": seat.sitting,
        }

    def _play(self, kind: str, sound: Sound) -> None:
        if listeners := [visitor for visitor in self.visitors if visitor.listening]:
            event = message(kind, sound=self._sounds.add(sound))
            for visitor in listeners:
                visitor.tell(event)
