import contextlib
import copy
import json
from dataclasses import asdict, replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from duocade_kit import BadInput, Match, Screens, Standing
from game_nodes.games.pump_it_up import GAME
from game_nodes.games.pump_it_up.chart import Hold, Mine
from game_nodes.games.pump_it_up.matrix.view import draw as draw_on_matrix
from support.dancing import Dancer, chart_of, resources_for
from support.playing import mashing

CHART = replace(
    chart_of("p1_ul p2_c", "p1_c", "p2_dr p2_dl", "p1_c", every_ms=150),
    holds=(Hold(0, 0, 400_000), Hold(0, 7, 900_000, 1)),
    mines=(Mine(200_000, 3),),
)
PANEL_BUTTONS = [control for control in GAME.controls if control != "text"]
LISTING = resources_for(CHART)["songs/find/test"]
RESOURCES = resources_for(CHART) | {
    "players": [{"name": "Ann", "bot": ""}],
    "songs/waiting/0": 0,
    "songs/count": 1,
    "songs/entry/0": LISTING,
    "saved/offsets_us": [1000, -2000],
    "scores": [asdict(Standing("test_0 single timed", "", 5, 5, 0, 1))],
}
ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=5), inner, max_size=2)
    ),
    max_leaves=4,
)


@given(
    moves=mashing(
        [*PANEL_BUTTONS, "pause", "start", "p1_b", "p2_a", "stick_x"], longest_wait=12, size=80
    ),
    song=st.sampled_from(["", "test"]),
    mode=st.sampled_from(["single", "versus", "double"]),
    judge=st.sampled_from(["classic", "timed"]),
)
def test_any_controls_draw_and_replay_from_the_journal_alone(moves, song, mode, judge):
    dancer = Dancer(resources=RESOURCES, song=song, mode=mode, judge=judge)
    journal = []
    for wait, control, value in moves:
        dancer.wait(wait)
        dancer.set(**{control: value})
        dancer.match.draw()
        draw_on_matrix(dancer.rules, Screens(["matrix"]))
        journal += [[]] * wait + [dancer.match.events]
        dancer.set(**{control: 0})
        journal.append(dancer.match.events)
        assert all(0 <= score <= 1000 for score in dancer.rules.scores())
    kept = dancer.match.resources
    replay = Match(GAME, dancer.match.start, lambda name: json.loads(kept[name]))
    for events in journal:
        replay.step(events)
    assert replay.summary() == dancer.match.summary()


def places(value, path=()):
    yield path
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield from places(value[key], (*path, key))


@settings(max_examples=80)
@given(place=st.sampled_from(list(places(RESOURCES))[1:]), junk=ANY_JSON, by_option=st.booleans())
def test_a_damaged_resource_plays_or_is_bad_input(place, junk, by_option):
    resources = inner = copy.deepcopy(RESOURCES)
    for key in place[:-1]:
        inner = inner[key]
    inner[place[-1]] = junk
    with contextlib.suppress(BadInput):
        song = "test" if by_option else ""
        dancer = Dancer(resources=resources, song=song, judge="timed", bots=["1"])
        for button in ("p1_dl", "p1_c"):
            dancer.tap(button)
            assert len(dancer.lines) == 4
        dancer.wait(200)
        assert len(dancer.lines) == 4


def test_a_stored_key_can_never_make_a_sounds_name_into_a_path():
    listing = LISTING | {"editions": [LISTING["editions"][0] | {"key": "../../tune"}]}
    with pytest.raises(BadInput, match="damaged: a chart's key"):
        Dancer(resources={"songs/find/test": listing}, song="test")


def test_a_copy_of_the_rules_plays_on_as_they_do():
    dancer = Dancer(song="nabiya", difficulty="hard", judge="timed", bots=["1"])
    dancer.wait(400)
    rules = copy.deepcopy(dancer.rules, {id(dancer.match): dancer.match})
    while not dancer.rules.over:
        rules.step(dancer.step())
    assert (rules.facts(), rules.scores()) == (dancer.rules.facts(), dancer.rules.scores())
