"""The radio's three components: one for each board, and the emulated pair."""

from collections.abc import Callable
from dataclasses import replace

from duocade_bus.host import Host
from duocade_engine.messages.inputs import Report
from duocade_engine.system.clocks import steady_us
from input_nodes.links.components import LinkComponent, ReceiverComponent, SenderComponent
from input_nodes.links.emulator.component import EmulatorComponent
from input_nodes.links.emulator.faults import fault_values
from input_nodes.links.protocol.endpoint import Endpoint
from input_nodes.links.xbee import parameters
from input_nodes.links.xbee.driver.original import OriginalReceiver
from input_nodes.links.xbee.driver.transport import RadioConfig, RadioTransport
from input_nodes.links.xbee.emulator.air import Air, AirFaults
from input_nodes.links.xbee.link import LINK


class _RadioEnd(LinkComponent):
    link = LINK

    def real_port(self) -> str:
        return self._host.setting(parameters.PORT)

    def _config(self, port: str) -> RadioConfig:
        return RadioConfig.of(self._host.name, port, self._host.setting)


class XbeeTxComponent(_RadioEnd, SenderComponent):
    """The controller board's radio."""

    def transport(self, port: str) -> RadioTransport:
        return RadioTransport(replace(self._config(port), speaks_first=True))


class XbeeRxComponent(_RadioEnd, ReceiverComponent):
    """The display board's radio."""

    def transport(self, port: str) -> RadioTransport:
        original = self._host.setting(parameters.PROTOCOL) == "original"
        return RadioTransport(replace(self._config(port), may_be_transparent=original))

    def endpoint(self, deliver: Callable[[Report], object]) -> Endpoint:
        if self._host.setting(parameters.PROTOCOL) == "original":
            return OriginalReceiver(deliver, self._host.setting(parameters.ORIGINAL_AXIS))
        return super().endpoint(deliver)


class XbeeAirComponent(EmulatorComponent):
    """Provides both boards' radios, where there are no real ones."""

    def __init__(self, host: Host) -> None:
        setting = host.setting
        faults = AirFaults(**fault_values(parameters.AIR_FAULTS, setting))
        air, baud = Air(faults, setting(parameters.SEED), steady_us()), setting(parameters.AIR_BAUD)
        air.add_pair(setting(parameters.API_MODE), None if baud == "auto" else int(baud))
        self.serve(host, LINK, air, parameters.AIR_FAULTS)
