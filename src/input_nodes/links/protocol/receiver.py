"""The display board's end of the link.

It answers every update. To one that is not of its session it offers a fresh session, which begins
when the controller uses it. So a late packet of an old session can never be taken for news.
"""

from collections import deque
from collections.abc import Callable

from duocade_engine.messages.health import LinkStatus
from duocade_engine.messages.inputs import Report
from duocade_kit import SECOND_US
from input_nodes.links.protocol.endpoint import LONG_AGO, NEVER, SILENCE_US, LineTiming
from input_nodes.links.protocol.packets import NUMBERS, Answer, Update, decode, encode
from input_nodes.links.protocol.session import LinkSession

NO_SIGNAL = "no signal from the controller"
UNHEARD = "the controller does not hear the display board"
_OPEN_OFFERS = 128
_IGNORED_OFFERS = 10  # so many in vain show that the link works one way only


class LinkReceiver:
    """Calls `deliver` with the whole control panel at each change, stamped by our own clock."""

    def __init__(self, deliver: Callable[[Report], object], first_session: int) -> None:
        self._deliver = deliver
        self._timing = LineTiming()
        self._session: LinkSession | None = None
        self._last_offer = first_session
        self._offers: deque[int] = deque(maxlen=_OPEN_OFFERS)
        self._answers: list[bytes] = []
        self._heard_us = self._offered_us = LONG_AGO
        self._earlier_retries = 0

    def restart(self, timing: LineTiming) -> None:
        self._timing = timing
        self._offers.clear()
        self._release()

    def receive(self, data: bytes, now_us: int) -> bool:
        update = decode(data)
        if not isinstance(update, Update):
            return False
        self._expire(now_us)
        if update.session in self._offers and update.first == 0:
            self._offers.clear()
            self._earlier_retries += self._session.retries if self._session else 0
            self._session = LinkSession(update, self._timing)
        if (session := self._session) and session.id == update.session:
            self._heard_us = now_us
            for report in session.accept(update, now_us):
                self._deliver(report)
            answer = Answer(session.id, update.number, session.expected)
        else:
            answer = Answer(self._offer(update.session, now_us), update.number)
        self._answers.append(encode(answer))
        return True

    @property
    def due_us(self) -> int:
        return self._heard_us + SILENCE_US if self._session else NEVER

    def poll(self, now_us: int) -> list[bytes]:
        self._expire(now_us)
        answers, self._answers = self._answers, []
        return answers

    def status(self, now_us: int) -> LinkStatus:
        if (session := self._session) and now_us < self.due_us:
            retries = self._earlier_retries + session.retries
            round_trip = session.round_trips.usual_us / SECOND_US
            return LinkStatus(True, "", session.losses.loss, retries, round_trip)
        one_way = len(self._offers) >= _IGNORED_OFFERS and now_us - self._offered_us < SILENCE_US
        return LinkStatus(False, UNHEARD if one_way else NO_SIGNAL, retries=self._earlier_retries)

    def _offer(self, refused: int, now_us: int) -> int:
        self._last_offer = self._last_offer % (NUMBERS - 1) + 1
        if self._last_offer == refused:  # that would read as an acknowledgement
            return self._offer(refused, now_us)
        self._offers.append(self._last_offer)
        self._offered_us = now_us
        return self._last_offer

    def _expire(self, now_us: int) -> None:
        if now_us >= self.due_us:
            self._release()

    def _release(self) -> None:
        if self._session:
            self._earlier_retries += self._session.retries
            self._session = None
            self._deliver(Report({}))
