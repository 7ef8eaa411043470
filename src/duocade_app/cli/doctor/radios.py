"""Checks the radios, and sets up a new pair."""

from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from duocade_app.cli.doctor.context import DoctorContext
from duocade_app.graph.wiring import RADIOS
from duocade_engine.clocks import steady_us
from duocade_kit import BadInput
from input_nodes.xbee import setup
from input_nodes.xbee.air import parameters as air_parameters
from input_nodes.xbee.emulator.air import ADDRESSES, Air, Conditions
from input_nodes.xbee.emulator.bench import Bench
from input_nodes.xbee.frames import PLAIN
from input_nodes.xbee.parameters import BAUD, PARTNER, PORT
from input_nodes.xbee.rx.parameters import PROTOCOL


@contextmanager
def _ports(
    doctor: DoctorContext, real: Mapping[str, str], *, paired: bool
) -> Iterator[Mapping[str, str]]:
    """Give each board's port: the real one, or an emulated radio's."""
    if not doctor.emulated:
        yield real
        return
    air, setting = Air(Conditions(), now_us=steady_us()), doctor.setting("xbee_air")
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


def check_radios(doctor: DoctorContext) -> None:
    nodes = {board: node for board, node in RADIOS.items() if doctor.has(node)}
    real = {board: doctor.setting(node)(PORT) for board, node in nodes.items()}
    found: dict[str, setup.RadioInfo] = {}
    with _ports(doctor, real, paired=True) as ports:
        for board, node in nodes.items():
            with doctor.examining(node):
                try:
                    found[board] = setup.inspect(ports[board])
                except BadInput as error:
                    raise BadInput(str(error).removeprefix("radio: ")) from None
                _judge(doctor, board, found[board])
    if len({radio.address for radio in found.values()}) == len(RADIOS):
        for fault in setup.pair_faults(found["controller"], found["display"]):
            doctor.fault("xbee", "; ".join(fault))


def _judge(doctor: DoctorContext, board: str, radio: setup.RadioInfo) -> None:
    node = RADIOS[board]
    setting = doctor.setting(node)
    partner = "" if doctor.emulated else setting(PARTNER)
    faults = setup.faults(
        radio, board, baud=setting(BAUD), partner=partner, protocol=setting(PROTOCOL)
    )
    (doctor.say if faults else doctor.well)(node, str(radio))
    for fault in faults:
        doctor.fault(node, "; ".join(fault))


def set_up_radios(doctor: DoctorContext, controller_port: str, display_port: str) -> None:
    real = {"controller": controller_port, "display": display_port}
    if Path(controller_port).resolve() == Path(display_port).resolve():
        raise BadInput(f"a pair needs two ports, and both of these are {display_port}")
    with doctor.examining("xbee"), _ports(doctor, real, paired=False) as ports:
        doctor.say("xbee", "wiping and pairing both radios, which can take a minute")
        config = setup.set_up_pair(ports["controller"], ports["display"])
        for board, node in RADIOS.items():
            doctor.well(node, f"the radio on {real[board]} is set up for the {board} board")
            del config[node][PORT.name]  # it will have another on its own board
        doctor.prescribe(config)
