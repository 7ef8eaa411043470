"""What the nodes of the matrix and both LCDs have in common."""

from collections.abc import Callable
from typing import Generic, TypeVar

from duocade_bus.health import Health
from duocade_bus.node import CabinetNode
from duocade_bus.worker import Device, Worker
from duocade_engine import topics
from duocade_engine.topics import Topic
from duocade_parts.emulated.observed import Observed

Wanted = TypeVar("Wanted")
Screen = TypeVar("Screen")


class PanelNode(CabinetNode, Generic[Wanted]):
    """Call `drive` or `emulate` once, and then give each new frame to `worker.want`."""

    worker: Worker[Wanted]

    def drive(self, open_panel: Callable[[], Device[Wanted]], dark: Wanted) -> None:
        self.worker = Worker(open_panel, dark, Health(self))

    def emulate(
        self,
        open_panel: Callable[[], Device[Wanted]],
        dark: Wanted,
        topic: Topic[Screen],
        shown: Callable[[], Screen],
    ) -> None:
        """Drive an emulator, and publish each change in what it has `shown` on the topic's twin."""
        send = self.sender(topics.emulated(topic))
        last: Screen | None = None

        def look() -> None:
            nonlocal last
            if (screen := shown()) != last:
                last = screen
                send(screen)

        self.drive(lambda: Observed(open_panel(), look), dark)

    def close(self) -> None:
        self.worker.close()
