"""Bags that the first release wrote. They must verify for ever, so never write them again."""

import json
from pathlib import Path

import pytest

from game_nodes import catalogue
from support.bags import result

FOLDER = Path(__file__).parents[2] / "bags" / "v1"


@pytest.mark.parametrize("game", catalogue.BUILT_IN)
def test_a_bag_of_format_1_gives_the_result_that_it_always_did(game):
    assert result("verify", FOLDER / game) == json.loads((FOLDER / f"{game}.json").read_text())
