"""The air between emulated radios, and what it does to their packets."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial

from duocade_kit import Random
from input_nodes.xbee.emulator.module import Module
from input_nodes.xbee.emulator.timeline import Timeline
from input_nodes.xbee.frames import ESCAPED, RECEIVE_OVERHEAD, SEND_OVERHEAD, wire_us
from input_nodes.xbee.parameters import BAUD_CODES, BROADCAST, COORDINATOR, DEFAULT_BAUD
from input_nodes.xbee.protocol.packets import BUTTON_STATE, Entry, Update, encode

ADDRESSES = {"controller": 0x0013A200_41C0_0001, "display": 0x0013A200_41D1_0002}
_PAN = 0xD0CADE
_DELIVERED, _NO_ACK, _NOT_JOINED, _UNKNOWN_ADDRESS, _TOO_LARGE = 0x00, 0x21, 0x22, 0x24, 0x74
_LONGEST_PACKET = 255


@dataclass(frozen=True)
class Conditions:
    delay_us: int = 10_000
    jitter_us: int = 0  # more than the gap between two packets may reorder them
    loss_percent: int = 0
    duplicate_percent: int = 0
    outage_every_us: int = 0
    outage_length_us: int = 0
    rssi: int = -45

    def press_delay_us(self, baud: int = DEFAULT_BAUD) -> int:
        """Give the median time for a press, from one driver's write to the other's read."""
        packet = encode(Update(1, 1, entries=(Entry(BUTTON_STATE, 1, 0),)))
        on_wires_us = wire_us(SEND_OVERHEAD + RECEIVE_OVERHEAD + 2 * len(packet), baud)
        return on_wires_us + self.delay_us + self.jitter_us // 2


class Air:
    def __init__(self, conditions: Conditions, seed: int = 0, now_us: int = 0) -> None:
        self.conditions = conditions
        self.in_range = True
        self.timeline = Timeline(now_us)
        self.modules: dict[str, Module] = {}
        self._random, self._began_us = Random(seed), now_us

    def add(self, name: str, address: int, *, any_baud: bool = False, **saved: int) -> Module:
        """Add a radio that is factory-new but for `saved`, such as `AP=2`."""
        module = self.modules[name] = Module(self, address, saved, any_baud=any_baud)
        return module

    def add_pair(self, mode: int = ESCAPED, baud: int | None = DEFAULT_BAUD) -> None:
        """Add both boards' radios, set up for each other. With no baud, any will do."""
        both = {"AP": mode, "BD": BAUD_CODES.index(baud or DEFAULT_BAUD), "ID": _PAN}
        for board, other in (("controller", "display"), ("display", "controller")):
            high, low = divmod(ADDRESSES[other], 2**32)
            own: Mapping[str, int] = {"CE": int(board == "display"), "DH": high, "DL": low}
            self.add(board, ADDRESSES[board], any_baud=not baud, **both, **own)

    def coordinator_of(self, module: Module) -> Module | None:
        """Give the radio whose network it has joined. A router stays on while that one is off."""
        if module.registers["CE"]:
            return module
        wanted = module.registers["ID"]
        coordinators = (each for each in self.modules.values() if each.registers["CE"])
        return next((each for each in coordinators if wanted in (0, each.registers["ID"])), None)

    def carry(self, sender: Module, destination: int, packet: bytes) -> tuple[int, int]:
        coordinator = self.coordinator_of(sender)
        if len(packet) > _LONGEST_PACKET or not coordinator:
            return _TOO_LARGE if coordinator else _NOT_JOINED, 0
        address = coordinator.address if destination == COORDINATOR else destination
        members = (m for m in self.modules.values() if self.coordinator_of(m) is coordinator)
        hearers = [m for m in members if m is not sender and address in (BROADCAST, m.address)]
        arrived = [self._fly(sender, hearer, packet) for hearer in hearers]
        if destination == BROADCAST or any(arrived):
            return _DELIVERED, self.conditions.delay_us
        return _NO_ACK if hearers else _UNKNOWN_ADDRESS, self.conditions.delay_us

    def _fly(self, sender: Module, hearer: Module, packet: bytes) -> bool:
        conditions, random = self.conditions, self._random
        if not hearer.is_on or self._is_out() or random.chance(conditions.loss_percent, 100):
            return False
        for _ in range(1 + random.chance(conditions.duplicate_percent, 100)):
            flight_us = conditions.delay_us + random.between(0, conditions.jitter_us)
            self.timeline.after(flight_us, partial(hearer.hear, sender, packet, conditions.rssi))
        return True

    def _is_out(self) -> bool:
        clear_us, out_us = self.conditions.outage_every_us, self.conditions.outage_length_us
        age_us = self.timeline.now_us - self._began_us
        return not self.in_range or 0 < clear_us <= age_us % (clear_us + out_us)
