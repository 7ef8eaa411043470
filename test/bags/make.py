"""Writes a small bag for each game that has none in a folder: `python test/bags/make.py FOLDER`.

Run it for a new game or a new format. A bag that is there already is evidence, and stays.
"""

import subprocess
import sys
from pathlib import Path

MATCHES = {
    "bow_and_arrow": "--bot 1 --seconds 45",
    "space_invaders": "--bot 1 --seconds 45 --set dip=5 --set fire_rate=400",
    "pump_it_up": "--bot 1 --bot 2 --set song=twinkle --set mode=versus --set judge=timed",
    "colour_snap": "--bot 1 --bot 2 --set rounds=2",
    "colors": "--bot 1=random --bot 2 --set rounds=6",
}

for game, arguments in MATCHES.items():
    bag = Path(sys.argv[1], game)
    if not bag.exists():
        run = [Path(sys.executable).with_name("duocade"), "run", game, *arguments.split()]
        printed = subprocess.check_output([*run, "--seed", "1", "--record", bag, "--json"])
        bag.with_suffix(".json").write_bytes(printed)
