"""The controller board's radio."""

from dataclasses import replace

from input_nodes.links.nodes import SenderNode
from input_nodes.links.xbee.driver.transport import RadioConfig, RadioTransport
from input_nodes.links.xbee.link import LINK
from input_nodes.links.xbee.parameters import PORT


class XbeeTxNode(SenderNode):
    link = LINK

    def real_port(self) -> str:
        return self.setting(PORT)

    def transport(self, port: str) -> RadioTransport:
        config = RadioConfig.of(self.get_name(), port, self.setting)
        return RadioTransport(replace(config, speaks_first=True))
