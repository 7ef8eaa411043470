"""One open page: what it has been sent, and how its link is doing."""

from display_nodes.web.flow_control import SendWindow, TokenBucket
from display_nodes.web.page_clock import LinkDelay, PageClock
from display_nodes.web.protocol import (
    Input,
    Listen,
    Malformed,
    Pong,
    Request,
    message,
    parse_request,
)
from display_nodes.web.seats import PageSeat
from display_nodes.web.views import View, take_changes
from display_nodes.web.waiting_line import Place
from duocade_kit import SECOND_US

AWAY_US = SECOND_US  # a player who is silent for this long lets go, and the match waits
STALLED_US = 10 * SECOND_US  # a page that is silent for this long is dropped
OWN_STALL_US = 500_000  # between two heartbeats: then it was the server that stood still
INPUTS_A_SECOND = 200  # from a player, and twice that at once; each typed character counts too
OTHER_REQUESTS_A_SECOND = 10
WATCHER_BYTES_A_SECOND = 24_000  # of updates, which leaves room for music under 50 KB
PLAYER_PING_US, WATCHER_PING_US = 200_000, 500_000
FIRST_SAMPLES = 8  # round trips that are made one after another, to set the clock quickly
MAX_WAITING_EVENTS = 16


class Visitor:
    def __init__(self, now_us: int, *, is_host: bool, steers_from_seat: bool) -> None:
        self.is_host, self._steers_from_seat = is_host, steers_from_seat
        self.seat: PageSeat | None = None
        self.place: Place | None = None  # in the line for a seat
        self.place_number = 0
        self.listening = False
        self._heard_us = now_us
        self.dropped = ""  # why its socket is to be closed
        self.clock, self.delay = PageClock(), LinkDelay()
        self._window = SendWindow()
        self._messages = TokenBucket(INPUTS_A_SECOND, 2 * INPUTS_A_SECOND)
        self._bytes = TokenBucket(WATCHER_BYTES_A_SECOND, WATCHER_BYTES_A_SECOND)
        self._shown: View = {}
        self._events: list[str] = []
        self._round_trip_us = self._round_trips = 0
        self._told: tuple[str, int] | None = None

    @property
    def may_steer(self) -> bool:
        """Whether it may work a replay's bar."""
        return self.is_host or (self._steers_from_seat and self.seat is not None)

    def receive(self, text: str, now_us: int) -> Request | None:
        """Take a message, and return it if the hub must answer it. A bad one sets `dropped`."""
        self._heard_us = now_us
        try:
            request = parse_request(text)
            if isinstance(request, Pong):
                self._take_pong(round(request.time * 1000), now_us)
            elif not self._allow(request, now_us):
                self.dropped = "flooding"
            elif isinstance(request, Listen):
                self.listening = request.on
            else:
                return request
        except Malformed:
            self.dropped = "malformed"
        return None

    def heartbeat(self, now_us: int, since_last_us: int) -> None:
        """Set `dropped` if the page has long been silent. The server's own stall does not count."""
        if since_last_us > OWN_STALL_US:
            self._heard_us = min(self._heard_us + since_last_us, now_us)
        if now_us - self._heard_us > STALLED_US:
            self.dropped = "stalled"

    def is_away(self, now_us: int) -> bool:
        return now_us - self._heard_us > AWAY_US

    def time_input(self, given: Input, now_us: int) -> tuple[int, bool]:
        """Return an input's time by our clock, and whether an outage made it too old to press."""
        stamp_us = self.clock.place(round(given.time * 1000), now_us)
        return max(stamp_us, self.delay.earliest_press_us(now_us)), now_us - stamp_us > AWAY_US

    def tell(self, event: str) -> None:
        """Send something that happens once, such as a sound. A page that is behind misses it."""
        if self._window.is_open:
            self.answer(event)

    def answer(self, event: str) -> None:
        """Send the answer to a request, even to a page that is behind."""
        if len(self._events) < MAX_WAITING_EVENTS:
            self._events.append(event)

    def outgoing(self, view: View, now_us: int) -> list[str | bytes]:
        """Return what to send now: only the newest of each kind, and only if there is room."""
        window = self._window
        messages: list[str | bytes] = [*self._events]
        self._events.clear()
        key = own.key if (own := self.seat or self.place) else ""
        if (key, self.place_number) != self._told:
            self._told, number = (key, self.place_number), self.seat.number if self.seat else 0
            rights = {"host": self.is_host, "steers": self.may_steer}
            messages.append(message("you", seat=number, key=key, place=self.place_number, **rights))
        if window.is_open and (self.seat or self._bytes.has_room(now_us)):
            if update := take_changes(view, self._shown):
                window.sent_update()
                self._bytes.spend(0 if self.seat else sum(map(len, update)))
            messages += update
        if self._ping_is_due(now_us):
            window.sent_ping(now_us)
            offset = self.clock.offset_us / 1000 if self.clock.samples else None
            messages.append(message("ping", offset=offset, delay=self._round_trip_us / 1000))
        return messages

    def _allow(self, request: Request, now_us: int) -> bool:
        allowed = self._messages.has_room(now_us)
        if self.seat and isinstance(request, Input):
            self._messages.spend(1 + len(request.text))
        else:
            self._messages.spend(INPUTS_A_SECOND / OTHER_REQUESTS_A_SECOND)
        return allowed

    def _take_pong(self, page_us: int, now_us: int) -> None:
        if not self._window.pings:
            raise Malformed
        sent_us = self._window.pings[0].sent_us
        self._round_trip_us = now_us - sent_us
        self._round_trips += 1
        self.clock.observe(sent_us, page_us, now_us)
        self._window.answered(now_us, self.clock.least_round_trip_us)

    def _ping_is_due(self, now_us: int) -> bool:
        window = self._window
        if window.needs_ping or (not window.pings and self._round_trips < FIRST_SAMPLES):
            return True
        return now_us - window.pinged_us >= (PLAYER_PING_US if self.seat else WATCHER_PING_US)
