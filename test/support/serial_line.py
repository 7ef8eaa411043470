"""A controller, the emulated serial line and the real receiver, on a simulated clock."""

from duocade_kit import Event
from input_nodes.links.protocol.receiver import LinkReceiver
from input_nodes.links.protocol.sender import LinkSender
from input_nodes.links.serial.emulator import LineFaults, SerialLine
from input_nodes.links.serial.frames import SlipDecoder, frame, line_timing
from support.radio import MS, SECOND

STEP_US = 250


class PythonController:
    """What `serial_tx` runs, behind the same methods as the simulated Arduino."""

    def __init__(self, baud=115200):
        self._baud, self._values, self._now = baud, {}, 0
        self.reset()

    def reset(self):
        self._sender, self._decoder = LinkSender(self._now % 65536), SlipDecoder()
        self._sender.restart(line_timing(self._baud))
        self.set(**self._values)

    def set_micros(self, microseconds):
        self._now = microseconds

    def set(self, **values):
        self._values |= values
        self._sender.put([Event(name, value, self._now) for name, value in values.items()])

    def write(self, data):
        for packet in self._decoder.feed(data):
            self._sender.receive(packet, self._now)

    def run(self, microseconds):
        self._now += microseconds
        return b"".join(map(frame, self._sender.poll(self._now)))


class Cable:
    """`events` are the changes that the display board saw, with their stamps by its clock."""

    def __init__(self, controller, baud=115200, seed=1, **faults):
        self.controller, self.line = controller, SerialLine(LineFaults(**faults), seed)
        self.values, self.events, self._baud, self._boots = {}, [], baud, 0
        self.reports = []  # each with the time when it came
        self._near, self._far = self.line.devices["controller"], self.line.devices["display"]
        self._near.host_baud = self._far.host_baud = lambda: baud
        self._near.to_host, self._far.to_host = controller.write, self._receive
        self.restart_display()

    @property
    def now(self):
        return self.line.timeline.now_us

    @property
    def status(self):
        return self.receiver.status(self.now)

    @property
    def moves(self):
        return [event[:2] for event in self.events]

    def restart_display(self):
        self._boots += 1
        self.receiver = LinkReceiver(self._deliver, 65_530 + 7001 * self._boots)
        self.receiver.restart(line_timing(self._baud))
        self._decoder, self.values = SlipDecoder(), {}

    def wait(self, microseconds):
        end = self.now + microseconds
        while self.now < end:
            step = min(STEP_US, end - self.now)
            written = self.controller.run(step)
            self.line.timeline.run_until(self.now + step)
            self._near.write(written)
            self.receiver.poll(self.now)

    def until(self, condition, limit=5 * SECOND):
        """Return the time that it took."""
        began = self.now
        while not condition():
            assert self.now - began < limit
            self.wait(STEP_US)
        return self.now - began

    def up(self):
        """Wait until the controller's first state has come, and forget those changes."""
        self.until(lambda: self.status.up)
        self.wait(100 * MS)
        self.events.clear()
        return self

    def tap(self, button, held=20 * MS):
        self.controller.set(**{button: 1})
        self.wait(held)
        self.controller.set(**{button: 0})
        self.wait(held)

    def _receive(self, data):
        for packet in self._decoder.feed(data):
            self.receiver.receive(packet, self.now)
        for answer in self.receiver.poll(self.now):
            self._far.write(frame(answer))

    def _deliver(self, report):
        self.reports.append((self.now, report))
        before, self.values = self.values, report.values
        for control in sorted({*before, *report.values}):
            if before.get(control) != report.values.get(control):
                self.events.append(Event(control, report.values.get(control, 0), report.stamp_us))
