"""Loading whatever was given as `--script`."""

from pathlib import Path

from input_nodes.script.reading import read_script
from input_nodes.script.script import Script


def load_script(path: Path) -> Script:
    return read_script(path)
