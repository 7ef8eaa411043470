"""A cabinet on its own, with no ROS, thread, clock or file."""

import random
import sys
from contextlib import contextmanager
from dataclasses import replace
from functools import partial

import pytest

from duocade_engine.cabinet import cabinet as cabinet_module
from duocade_engine.cabinet import watching
from duocade_engine.cabinet.menu.menu import DEAF_TICKS, Menu
from duocade_engine.cabinet.playing import Playing
from duocade_engine.cabinet.watching import Waiting, Watching
from duocade_engine.controls import idle
from duocade_engine.match import registry
from duocade_engine.match.journal.recording import Recording
from duocade_engine.messages.game import ReplayCommand
from duocade_engine.replay.playback import Playback
from duocade_engine.replay.viewer import Viewer
from duocade_kit import Event
from support.arcade import phone
from support.authors import write_game
from support.bags import journal
from support.memory_arcade import MemoryArcade

ARRIVAL = journal("colors", 30)[0]
OUTSIDE = ("open", "_thread.start_new_thread", "socket.", "sqlite3.", "subprocess.", "os.")
_watchers = []
sys.addaudithook(lambda event, details: _watchers and _watchers[0].append((event, details)))


@contextmanager
def nothing_outside():
    _watchers.append(events := [])
    try:
        yield
    finally:
        _watchers.clear()
    assert [each for each in events if each[0].startswith(OUTSIDE)] == []


@pytest.fixture
def tally(tmp_path):
    """A game of one second, in which `p1_a` scores and `p1_b` crashes it."""
    step = "1 // (not tick.pressed('p1_b'))"
    file = write_game(tmp_path, step=step, game="controls={'p1_a': 'a', 'p1_b': 'b'}")
    return registry.load(str(file))


def state_of(arcade):
    return type(arcade.cabinet.state)


def verified(arcade, match_id, game=None):
    """Return the result of playing a journal again, which must agree with it."""
    recording = arcade.recording(match_id)
    playback = Playback(recording, game if game and game.name == recording.opening.game else None)
    playback.run_to(recording.ticks)
    assert playback.difference is None
    return playback.match.summary()


def play_an_evening(tally):
    arcade = MemoryArcade(file_game=tally, can_quit=True)
    arcade.go_to("Tally", "Play")
    arcade.tap("p1_a", "p1_a", "p1_a")
    first = arcade.match_id
    arcade.until(lambda: arcade.match.ending)
    arcade.tap("reset")
    arcade.wait(DEAF_TICKS)
    arcade.step(*(Event("text", ord(letter), 0) for letter in "Sam"))
    arcade.tap("p1_a")
    assert (state_of(arcade), arcade.match.seats[0].name) == (Playing, "Sam")

    arcade.tap("p1_b")
    assert arcade.rows == [("It crashed", "")]
    assert "ZeroDivisionError" in arcade.warnings.pop()

    arcade.go_to("It crashed", "Colors", "Play")
    arcade.sit(1, "Ann")
    arcade.tap("start")
    arcade.until(lambda: arcade.tap("p1_a") or arcade.match.ending)
    colors = arcade.match_id
    arcade.sit(1, "")
    arcade.tap("menu")

    arcade.go_to("Tally", "Scores", "1. Sam")
    arcade.wait(20)
    assert (state_of(arcade), arcade.cabinet.state.seats()[0].name) == (Watching, "Sam")
    arcade.tap("p1_a")
    assert arcade.cabinet.state.replay_state.paused
    arcade.tap("p2_b", "p2_b", "p1_a")  # back along the list, past Leave, to Take over
    arcade.until(lambda: state_of(arcade) is Playing)
    arcade.tap("p1_a", "p1_a")
    arcade.until(lambda: arcade.match.ending)
    taken = arcade.match_id
    arcade.tap("menu")
    arcade.draw()
    arcade.go_to("Quit")

    assert arcade.cabinet.has_quit
    assert [(each.match_id, each.name) for each in arcade.scores] == [
        (first, "Sam"),
        (colors, "Ann"),
    ]
    assert [verified(arcade, each, tally).scores for each in (first, taken)] == [(3,), (5,)]
    assert verified(arcade, colors).scores[0] == arcade.scores[1].points
    assert arcade.warnings == []


def test_a_whole_evening_needs_no_thread_file_or_socket(tally):
    play_an_evening(tally)  # so that Python has read the modules
    with nothing_outside():
        play_an_evening(tally)


def test_quit_is_offered_only_where_there_is_a_window():
    assert "Quit" not in dict(MemoryArcade().rows)


def test_a_phone_cannot_quit():
    arcade = MemoryArcade(can_quit=True)
    arcade.source = phone(1)
    arcade.go_to("Quit")
    assert (arcade.cabinet.has_quit, arcade.rows) == (False, [("Cannot quit", "")])


def watching_a_bag(**config):
    """Return a cabinet as `duocade replay` has it: with nothing to go back to."""
    arcade, (first, *rest) = MemoryArcade(**config), ARRIVAL
    recording = Recording(first)
    for entry in rest:
        recording.add(entry)
    arcade.cabinet.watch(Viewer(Playback(recording)))
    arcade.wait(5)
    return arcade


@pytest.mark.parametrize(
    ("can_quit", "on_phone", "button", "quits"),
    [
        (True, False, "menu", True),
        (True, False, "reset", False),
        (True, True, "menu", False),
        (False, False, "menu", False),
    ],
)
def test_to_leave_a_bags_replay_at_a_window_quits(can_quit, on_phone, button, quits):
    arcade = watching_a_bag(can_quit=can_quit)
    arcade.source = phone(1) if on_phone else arcade.source
    arcade.tap(button)
    arcade.wait(2)
    assert (arcade.cabinet.has_quit, state_of(arcade)) == (quits, Watching)


def test_to_leave_the_count_before_a_take_over_only_cancels_it():
    arcade = watching_a_bag(can_quit=True)
    arcade.cabinet.steer(ReplayCommand("take_over"))
    arcade.wait(5)
    arcade.tap("menu")
    arcade.wait(watching.COUNTDOWN_TICKS + 5)
    assert (arcade.cabinet.has_quit, state_of(arcade)) == (False, Watching)


class Evening:
    """A cabinet, and the things that may happen to it in any state."""

    def __init__(self, tally):
        self.tally = tally
        self.arcade, self.arrived = MemoryArcade(file_game=tally, can_quit=True), 0

    def do_something(self, dice):
        happening, choices = dice.choice(
            [
                *[(self.press, ["p1_a", "p1_b", "p2_a", "pause", "reset", "menu"])] * 3,
                (self.arcade.wait, [1, 45]),
                (partial(self.arcade.sit, dice.choice([1, 2])), ["", "Ann"]),
                (self.choose, [["Tally", "Play"], ["Tally", "Play"], ["Colors", "Play"], ["Quit"]]),
                (self.score_and_watch_or_play_again, ["", "Sam"]),
                (self.steer, ["take_over", "step_back", "faster"]),
                (self.play_a_bag, [False, True]),
            ]
        )
        happening(dice.choice(choices))

    def press(self, button):
        self.arcade.tap(button)

    def choose(self, rows):
        self.arcade.select(None)
        self.arcade.go_to(*rows)
        self.arcade.wait(110 if "Colors" in rows else 0)  # and then nobody comes

    def score_and_watch_or_play_again(self, name):
        arcade = self.arcade
        arcade.cabinet.seats.remember_name(1, "")
        arcade.sit(1, "")
        arcade.select(None)
        arcade.go_to("Tally", "Play")
        arcade.tap("p1_a")
        arcade.until(lambda: arcade.match.ending)
        arcade.tap("reset")
        arcade.wait(DEAF_TICKS)
        arcade.step(*(Event("text", ord(letter), 0) for letter in name))
        arcade.go_to("OK" if name else "No name")
        assert (state_of(arcade), arcade.scores[-1].name) == (Playing, name)
        if name:
            arcade.select(None)
            arcade.go_to("Tally", "Scores", "1.")
            arcade.wait(1)
            assert state_of(arcade) is Watching

    def steer(self, action):
        self.arcade.cabinet.steer(ReplayCommand(action))
        self.arcade.wait(7)

    def play_a_bag(self, waiting):
        cabinet, self.arrived = self.arcade.cabinet, self.arrived + 1
        if waiting and state_of(self.arcade) is Menu:
            cabinet.state = Waiting("matrix", (16, 2))
        before = cabinet.state
        was_in_play = isinstance(before, Playing) and not before.is_free
        for entry in ARRIVAL:
            cabinet.add_entry(replace(entry, match_id=f"arrived {self.arrived}"))
        self.arcade.wait(2)
        assert not (was_in_play and state_of(self.arcade) is Watching)
        if isinstance(before, Waiting):
            self.arcade.tap("menu")

    def check(self):
        """Something is on show, and at most one journal is open."""
        arcade = self.arcade
        assert arcade.draw().displays
        ids = dict.fromkeys(entry.match_id for entry in arcade.journal)
        assert all(arcade.recording(each).end for each in list(ids)[:-1])
        if state_of(arcade) is Menu and ids:
            assert arcade.recording(arcade.match_id).end

    def check_journals_and_scores(self):
        arcade = self.arcade
        arcade._do(arcade.cabinet.stop)
        ids = {entry.match_id for entry in arcade.journal}
        results = {each: verified(arcade, each, self.tally) for each in ids}
        for score in arcade.scores:
            assert results[score.match_id].scores[score.seat - 1] == score.points
            assert arcade.recording(score.match_id).opening.ranked


def test_random_evenings_walk_every_transition_and_leave_whole_journals(tally, monkeypatch):
    walked = set()
    monkeypatch.setattr(idle, "UNTOUCHED_TICKS", 40)
    monkeypatch.setattr(idle, "ABANDONED_TICKS", 100)
    monkeypatch.setattr(watching, "COUNTDOWN_TICKS", 4)
    monkeypatch.setattr(watching, "END_SCREEN_TICKS", 4)
    monkeypatch.setattr(registry, "each_game", lambda: [registry.find("colors")])
    for key, transition in cabinet_module.TRANSITIONS.items():

        def noted(*arguments, key=key, transition=transition):
            walked.add(key)
            return transition(*arguments)

        monkeypatch.setitem(cabinet_module.TRANSITIONS, key, noted)

    for seed in range(15):
        evening, dice = Evening(tally), random.Random(seed)
        for _ in range(30):
            evening.do_something(dice)
            evening.check()
        evening.check_journals_and_scores()
    assert walked == set(cabinet_module.TRANSITIONS)
