"""Adding a link takes its own folder and one line elsewhere."""

import os
import re
import shutil
import subprocess
import sys

import pytest

from duocade_app.graph.plan import Plan
from duocade_app.graph.table import members
from input_nodes.links.catalog import LINKS
from support.cabinets import ROOT

NO_POSIX = "import sys; sys.modules.update(dict.fromkeys(['rclpy', 'termios', 'fcntl', 'serial']))"


def with_new_link(folder):
    """Copy the source, with one more link: the serial line under the name `rs485`."""
    links = shutil.copytree(ROOT / "src", folder / "src") / "input_nodes" / "links"
    # Hide the editable install's import hook, which would find the checkout before this copy.
    (folder / "src/_editable_skbc_duocade.py").touch()
    (links / "rs485").mkdir()
    for file in (links / "serial").glob("*.py"):
        own_names = r'(?<=links\.)serial|(?<=")serial(?="|_[rt]x|_line)'
        (links / "rs485" / file.name).write_text(re.sub(own_names, "rs485", file.read_text()))
    catalog = links / "catalog.py"
    catalog.write_text(catalog.read_text().replace('"serial"', '"serial", "rs485"'))

    def python(code, *words):
        env = {**os.environ, "PYTHONPATH": str(folder / "src")}
        return subprocess.check_output([sys.executable, "-c", code, *words], env=env, text=True)

    return python


def test_a_new_link_is_in_the_graph_the_wiring_table_and_the_doctor(tmp_path):
    python = with_new_link(tmp_path)
    graph = python(f"""{NO_POSIX}
from duocade_app.graph.plan import Plan
from duocade_app.graph.table import members
from duocade_app.graph.wiring import wiring_table
print(*(member.row.name for member in members(Plan(link="rs485"))))
print(wiring_table(Plan(link="rs485", profile="emulated")))""")
    assert "rs485_line rs485_rx rs485_tx" in graph
    assert re.search(r"display +\| rs485_rx +\| serial port +\| /dev/ttyACM0", graph)
    main = "from duocade_app.cli.main import main; main()"
    checked = python(main, "doctor", "colors", "--profile", "emulated", "--link", "rs485")
    assert "rs485_rx     a controller on the emulated line" in checked


def test_no_generic_code_names_a_links_node():
    names = "|".join(node.name for link in LINKS.values() for node in link.nodes)
    naming = {file for file in (ROOT / "src").rglob("*.py") if re.search(names, file.read_text())}
    folders = [ROOT / "src" / "input_nodes" / "links" / name for name in LINKS]
    assert naming
    assert not {file for file in naming if not any(map(file.is_relative_to, folders))}


@pytest.mark.parametrize(
    ("link", "choices", "port", "nodes"),
    [
        ("xbee", {}, "/dev/x", "air rx tx"),
        ("xbee", {"profile": "hardware"}, "", "rx tx"),
        ("serial", {}, "", "line rx tx"),
        ("serial", {}, "/dev/x", "rx"),
        ("serial", {"profile": "emulated"}, "/dev/x", "line rx tx"),
        ("serial", {"profile": "hardware"}, "", "rx"),
        ("serial", {"profile": "hardware", "board": "controller"}, "", "tx"),
    ],
)
def test_a_plan_has_the_ends_that_it_needs_and_only_a_sender_hides_the_inputs(
    link, choices, port, nodes
):
    plan = Plan({f"{link}_rx": {"port": port}}, ("buttons",), link=link, **choices)
    found = {member.row.name: member for member in members(plan)}
    assert [name.partition("_")[2] for name in found if name.startswith(link)] == nodes.split()
    assert bool(found["buttons"].remappings) == ("tx" in nodes)
