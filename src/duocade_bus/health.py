"""A node's line on `/diagnostics`."""

from duocade_bus.node import CabinetNode
from duocade_engine import topics
from duocade_engine.messages.health import ERROR, OK, Diagnosis


class Health:
    """Publishes the part's state once a second, and logs each change. Any thread may set it."""

    def __init__(self, node: CabinetNode) -> None:
        self._logger = node.get_logger()
        self._send = node.sender(topics.DIAGNOSTICS)
        self._now = Diagnosis(node.get_fully_qualified_name(), OK, "working")
        node.every(1.0, lambda: self._send([self._now]))

    def set(self, level: int, message: str, **values: object) -> None:
        before, texts = self._now, {key: str(value) for key, value in values.items()}
        self._now = Diagnosis(before.part, level, message, texts)
        if (level, message) != (before.level, before.message):
            self._send([self._now])
            if level == OK:
                self._logger.info(message)
            else:
                self._logger.warning(message)

    def working(self) -> None:
        self.set(OK, "working")

    def failed(self, error: Exception) -> None:
        self.set(ERROR, f"{error}; trying again")
