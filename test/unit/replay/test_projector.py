from dataclasses import replace
from itertools import cycle

import pytest

from duocade_bus.messages.game import ReplayCommand
from duocade_bus.messages.journal import Opening
from duocade_kit import BadInput, time_of
from game_nodes.bags.verify import verify_bag
from game_nodes.house import HouseRules
from game_nodes.journal.playback import Playback
from game_nodes.replay.follower import Follower
from game_nodes.replay.projector import Projector
from game_nodes.replay.take_over import BagShelf, take_over
from support.bags import journal, refusal, stock_journal

ENTRIES, SUMMARY = journal("space_invaders", 600)
DIGESTS = {entry.tick: entry.digest for entry in ENTRIES}


def playback(entries=ENTRIES, changes=()):
    follower = Follower(pytest.fail)
    for entry in entries:
        follower.hear(entry)
    return Playback(follower.take(), changes=changes)


def play(projector, frames, has_time=lambda: True):
    return [tick for _ in range(frames) for tick in projector.advance(time_of(1) + 1, has_time)]


@pytest.mark.parametrize(("speed", "ticks"), [(0.25, 15), (1, 60), (10, 600)])
def test_a_second_plays_as_many_ticks_as_the_speed_says(speed, ticks):
    projector = Projector(playback(), speed)
    assert len(play(projector, 60)) == projector.state.tick == ticks


def test_a_stopped_match_stays_at_its_last_tick():
    projector = Projector(playback(), 1000)
    play(projector, 50)
    assert projector.playback.match.summary() == SUMMARY
    assert not projector.audible


def test_the_end_screens_run_on_and_leave_the_result_alone():
    entries, summary = journal("colors", 9999, rounds="1")
    projector = Projector(playback(entries), 1000)
    play(projector, 50)
    assert projector.playback.match.ticks > summary.ticks == projector.state.tick
    assert (projector.playback.match.summary(), projector.playback.difference) == (summary, None)


def test_a_step_pauses_and_moves_one_tick():
    projector = Projector(playback())
    for _ in range(6):
        projector.obey(ReplayCommand("step"))
        play(projector, 3)
    assert (projector.playback.match.digest, projector.state.paused) == (DIGESTS[6], True)
    projector.obey(ReplayCommand("pause"))
    assert len(play(projector, 3)) == 3


def test_a_seek_is_done_in_silent_slices_and_lands_on_the_same_match():
    projector, slices = Projector(playback(), begin=480), cycle([True] * 49 + [False]).__next__
    projector.obey(ReplayCommand("pause"))
    assert (play(projector, 1, slices), projector.seeking, projector.state.tick) == ([], True, 480)
    for action, seconds, tick in [("skip", -3, 300), ("seek", 1e300, 600), ("skip", -1e300, 0)]:
        projector.obey(ReplayCommand(action, seconds))
        assert play(projector, 20, slices) == []
        assert projector.playback.match.digest == DIGESTS[tick]


def test_speeds_go_in_steps_and_stop_at_the_ends():
    projector, speeds = Projector(playback(), 3), []
    for action in ["faster"] * 4 + ["slower"]:
        projector.obey(ReplayCommand(action))
        speeds.append(projector.speed)
    assert speeds == [4, 10, 30, 30, 10]


def test_only_the_view_can_be_changed():
    with pytest.raises(BadInput, match="only view"):
        playback(changes=["lives=9"])


def test_a_journal_that_is_joined_late_is_passed_over():
    follower = Follower((warnings := []).append)
    for entry in [*journal()[0][5:], *ENTRIES]:
        follower.hear(entry)
    assert (follower.take().ticks, follower.take(), len(warnings)) == (600, None, 1)


def test_taking_over_gives_a_new_unranked_match_with_the_same_past(tmp_path):
    published, shelf = [], BagShelf()
    held = next(
        t
        for t, events in playback().recording.events.items()
        if t > 200 and events[-1][:2] == ("p1_a", 1)
    )
    cabinet = take_over(playback(), held, HouseRules(), shelf, published.append)
    watched = playback()
    watched.run_to(held)
    assert cabinet.match.summary().scores == watched.match.summary().scores
    assert (cabinet.match.ticks, cabinet.match.controls["p1_a"]) == (held + 1, 0)
    cabinet.switch_off()
    shelf.close()
    opening = published[0].body
    assert (opening.ranked, opening.start.bots) == (False, ("",))
    assert published[0].match_id != ENTRIES[0].match_id
    assert verify_bag(stock_journal(tmp_path / "bag", published)).difference is None


def test_taking_over_at_the_end_begins_the_next_match_outside_the_study():
    entries, summary = journal("colors", 9999, rounds="1", study="pilot")
    published, shelf = [], BagShelf()
    cabinet = take_over(playback(entries), summary.ticks, HouseRules(), shelf, published.append)
    shelf.close()
    assert (cabinet.match.ticks, published[0].body.start.options["study"]) == (0, "")


def test_a_file_that_a_bags_option_names_is_never_read(tmp_path):
    song = tmp_path / "song.csv"
    song.write_text("note,duration,p1,p2\n20,5,1,1\n20,5,0,0\n0,5,0,0\n0,0,255,0\n")
    entries, _ = journal("pump_it_up", 60)
    start = entries[0].body.start
    named = replace(entries[0].body, start=replace(start, options={"song": str(song)}))
    entries = [replace(e, body=named) if isinstance(e.body, Opening) else e for e in entries]
    bag = stock_journal(tmp_path / "bag", entries)
    for words in (("verify", bag), ("replay", bag, "--headless"), ("run", "--script", bag)):
        assert "unknown song" in refusal(*words)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (("--speed", "0"), "speed must be from"),
        (("--from", "11"), "10.0 s"),
        (("--match", "2"), "no match 2"),
    ],
)
def test_a_replay_that_cannot_be_is_refused_before_ros_starts(words, cause, tmp_path):
    assert cause in refusal("replay", stock_journal(tmp_path / "bag", ENTRIES), *words)
