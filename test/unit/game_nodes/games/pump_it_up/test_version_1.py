"""Matches that the first release played. They must verify for ever, so never write them again.

`holds` has a hold, a roll and a mine, all of which `timed` then took for taps or for nothing.
`browsing` holds a panel, pushes the stick and presses every button on its way through the list.
"""

import json

import pytest

from support.bags import result
from support.cabinets import ROOT

FOLDER = ROOT / "test" / "bags" / "pump_it_up_rules_1"


@pytest.mark.parametrize("name", ["holds", "browsing"])
def test_an_old_bag_and_its_script_give_their_old_digest(name):
    expected = json.loads((FOLDER / f"{name}.json").read_text())
    assert result("verify", FOLDER / name) == expected
    assert result("run", "pump_it_up", "--script", FOLDER / f"{name}.csv") == expected
