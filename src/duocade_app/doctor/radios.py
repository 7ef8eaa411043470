"""Checks the radios, and sets up a new pair."""

from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from duocade_app.doctor.visit import Visit
from duocade_app.wiring import RADIOS
from duocade_bus.clocks import steady_us
from duocade_kit import BadInput
from input_nodes.xbee import setup
from input_nodes.xbee.air import parameters as air_parameters
from input_nodes.xbee.emulator.air import ADDRESSES, Air, Conditions
from input_nodes.xbee.emulator.bench import Bench
from input_nodes.xbee.frames import PLAIN
from input_nodes.xbee.parameters import BAUD, PARTNER, PORT
from input_nodes.xbee.rx.parameters import PROTOCOL


@contextmanager
def _ports(visit: Visit, real: Mapping[str, str], *, paired: bool) -> Iterator[Mapping[str, str]]:
    """Give each board's port: the real one, or an emulated radio's."""
    if not visit.emulated:
        yield real
        return
    air, setting = Air(Conditions(), now_us=steady_us()), visit.setting("xbee_air")
    if paired:
        baud = setting(air_parameters.BAUD)
        air.add_pair(setting(air_parameters.API_MODE), None if baud == "auto" else int(baud))
    else:
        for board, address in ADDRESSES.items():
            air.add(board, address, AP=PLAIN)
    with TemporaryDirectory(prefix="duocade-") as folder:
        paths = {board: Path(folder, board) for board in real}
        with closing(Bench(air, paths)):
            yield {board: str(path) for board, path in paths.items()}


def check_radios(visit: Visit) -> None:
    nodes = {board: node for board, node in RADIOS.items() if visit.has(node)}
    real = {board: visit.setting(node)(PORT) for board, node in nodes.items()}
    found: dict[str, setup.RadioInfo] = {}
    with _ports(visit, real, paired=True) as ports:
        for board, node in nodes.items():
            with visit.examining(node):
                try:
                    found[board] = setup.inspect(ports[board])
                except BadInput as error:
                    raise BadInput(str(error).removeprefix("radio: ")) from None
                _judge(visit, board, found[board])
    if len({radio.address for radio in found.values()}) == len(RADIOS):
        for fault in setup.pair_faults(found["controller"], found["display"]):
            visit.fault("xbee", "; ".join(fault))


def _judge(visit: Visit, board: str, radio: setup.RadioInfo) -> None:
    node = RADIOS[board]
    setting = visit.setting(node)
    partner = "" if visit.emulated else setting(PARTNER)
    faults = setup.faults(
        radio, board, baud=setting(BAUD), partner=partner, protocol=setting(PROTOCOL)
    )
    (visit.say if faults else visit.well)(node, str(radio))
    for fault in faults:
        visit.fault(node, "; ".join(fault))


def set_up_radios(visit: Visit, controller_port: str, display_port: str) -> None:
    real = {"controller": controller_port, "display": display_port}
    if Path(controller_port).resolve() == Path(display_port).resolve():
        raise BadInput(f"a pair needs two ports, and both of these are {display_port}")
    with visit.examining("xbee"), _ports(visit, real, paired=False) as ports:
        visit.say("xbee", "wiping and pairing both radios, which can take a minute")
        config = setup.set_up_pair(ports["controller"], ports["display"])
        for board, node in RADIOS.items():
            visit.well(node, f"the radio on {real[board]} is set up for the {board} board")
            del config[node][PORT.name]  # it will have another on its own board
        visit.prescribe(config)
