"""The X server dies under a match."""

from duocade_bus.testing import Player
from duocade_engine.bags.verify import verify_bag
from support.processes import DUOCADE, Process
from support.xvfb import Xvfb


def test_the_match_ends_in_good_order_and_its_bag_is_whole(tmp_path):
    words = ("play", "bow_and_arrow", "--bot=1", "--json", "--record", tmp_path / "bag")
    with Xvfb() as desktop, Player() as player:
        process = Process(DUOCADE, *words, env=desktop.env)
        player.wait_for(phase="playing")
    try:
        played = process.result()
    finally:
        process.end()
    result = verify_bag(tmp_path / "bag")
    assert (result.summary.digest, result.cut_short) == (played["digest"], False)
    assert (tmp_path / "bag" / "metadata.yaml").exists()
