"""The radio link's descriptor."""

from duocade_parts.pins import serial_claims
from input_nodes.links.link import Link, LinkNodeSpec
from input_nodes.links.xbee.parameters import AIR_PARAMETERS, PORT, RX_PARAMETERS, TX_PARAMETERS

_COMPONENTS = "input_nodes.links.xbee.components"

LINK = Link(
    "xbee",
    "a pair of XBee radios with Zigbee firmware",
    sender=LinkNodeSpec(
        "xbee_tx",
        "controller",
        f"{_COMPONENTS}:XbeeTxComponent",
        TX_PARAMETERS,
        lambda setting: serial_claims("xbee_tx", setting(PORT)),
    ),
    receiver=LinkNodeSpec(
        "xbee_rx",
        "display",
        f"{_COMPONENTS}:XbeeRxComponent",
        RX_PARAMETERS,
        lambda setting: serial_claims("xbee_rx", setting(PORT)),
    ),
    emulator=LinkNodeSpec("xbee_air", "display", f"{_COMPONENTS}:XbeeAirComponent", AIR_PARAMETERS),
    check="input_nodes.links.xbee.doctor:check_radios",
)
