"""Loading whatever was given as `--script`."""

from pathlib import Path

from game_nodes.bags.files import looks_like_bag
from input_nodes.script.reading import read_script
from input_nodes.script.script import Script


def load_script(path: Path) -> Script:
    if not looks_like_bag(path):
        return read_script(path)

    from duocade_app.bag_scripts import script_of_bag  # the bag libraries take a while to load

    return script_of_bag(path)
