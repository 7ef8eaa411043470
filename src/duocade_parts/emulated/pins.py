"""gpiozero's mock pins, joined to an emulated board. Importing this needs gpiozero."""

from typing import TYPE_CHECKING, Any

from gpiozero.pins.mock import MockFactory, MockPWMPin

from duocade_kit import SECOND_US

if TYPE_CHECKING:
    from duocade_parts.emulated.board import EmulatedBoard


class EmulatedFactory(MockFactory):  # type: ignore[misc]
    def __init__(self, board: "EmulatedBoard") -> None:
        super().__init__(revision="c03114", pin_class=_EmulatedPin)  # a Pi 4
        self.board = board


class _EmulatedPin(MockPWMPin):  # type: ignore[misc]
    """Unlike a mock pin it keeps no history, which would grow for as long as a cabinet runs."""

    def __init__(self, factory: EmulatedFactory, info: Any) -> None:
        super().__init__(factory, info)
        self._board = factory.board
        self._board.check()
        self._board.listeners[self._number] = self._driven

    def close(self) -> None:
        self._board.listeners.pop(self._number, None)
        self._board.hertz.pop(self._number, None)
        if self._board.outputs.pop(self._number, None) is not None:
            self._tell()

    def _level(self) -> bool:
        return self._board.inputs.get(self._number, self._pull == "up")

    def _driven(self, at_us: int) -> None:
        if self._change_state(self._level()) and self._when_changed and not self._board.broken:
            self._last_change = at_us / SECOND_US
            self._call_when_changed()

    def _get_state(self) -> float:
        self._board.check()
        return float(self._state)

    def _set_pull(self, value: str) -> None:
        super()._set_pull(value)
        self._state = self._level()

    def _set_state(self, value: float) -> None:
        self._board.check()
        super()._set_state(value)
        if self._board.outputs.get(self._number) != value:
            self._board.outputs[self._number] = value
            self._tell()

    def _set_frequency(self, value: float | None) -> None:
        self._board.check()
        super()._set_frequency(value)
        if self._board.hertz.get(self._number, 0) != (value or 0):
            self._board.hertz[self._number] = value or 0
            if not value:
                self._board.outputs[self._number] = 0
            self._tell()

    def _change_state(self, value: Any) -> bool:
        changed, self._state = self._state != value, value
        return bool(changed)

    def _tell(self) -> None:
        for watcher in self._board.watchers:
            watcher(self._number)
