"""A player changes an option, scores, gives a name, comes back, and watches that match."""

import time

import pytest

from duocade_bus import topics
from duocade_engine.messages.journal import Opening
from duocade_engine.storage.scores.store import ScoreStore
from duocade_kit import AXIS_CENTRE, AXIS_MAX, SECOND_US, time_of
from duocade_kit.stick import FIRST_REPEAT
from support.cabinets import shipped
from support.processes import wait_until
from support.xvfb import Xvfb

QUICK = ("--set=colors.rounds=1", "--set=colors.reveal_seconds=0", "--set=colors.wait_for_start=no")


class Keyboard:
    """Real keys in the window."""

    arguments = ()
    last_rows = ("Cabinet", "Quit")

    def __init__(self, desktop):
        self._desktop, self.env = desktop, desktop.env

    def arrive(self, player):
        self._desktop.focus()
        self._desktop.hold("b")
        player.wait_until(lambda: player.tones)  # that was a move on, from the first game
        self._desktop.release("b")

    def tap(self, what):
        self._desktop.tap({"back": "Up", "select": "Return", "green": "space"}[what])


class AllFive:
    """The stick and the buttons of that cabinet, through its drivers."""

    arguments = ("--profile=emulated", "--headless", "--config", shipped("all_five"))
    env = None
    last_rows = ("Cabinet",)

    def arrive(self, player):
        self._player = player
        self._hold("p1_dr", 1, 0)

    def tap(self, what):
        if what == "back":
            self._push_up()
        else:
            self._hold({"select": "p1_c", "green": "p1_ul"}[what], 1, 0)

    def _push_up(self):
        """Go one row back. A stick that a busy machine holds for long repeats, so undo that."""
        player, began = self._player, time.monotonic()
        heard = len(player.tones)
        self._hold("stick_y", AXIS_MAX, AXIS_CENTRE)
        if time.monotonic() - began > time_of(FIRST_REPEAT - 2) / SECOND_US:
            centred = player.state.tick  # a state may overtake the tones that came just before it
            player.wait_until(lambda: player.state.tick > centred)
            for _ in player.tones[heard + 1 :]:
                self._hold("p1_dr", 1, 0)

    def _hold(self, control, *values):
        player = self._player
        for value in values:
            player.set(**{control: value})
            slack = 200 if control == "stick_y" else 0
            player.wait_until(
                lambda v=value, s=slack: abs(player.state.controls.get(control, 0) - v) <= s
            )


@pytest.fixture(params=["keyboard", "all_five"])
def hands(request, monkeypatch):
    monkeypatch.setattr("duocade_bus.testing.SCRIPT", "person")  # only a person is asked for a name
    if request.param == "all_five":
        yield AllFive()
        return
    with Xvfb() as desktop:
        yield Keyboard(desktop)


def test_an_option_a_name_and_a_replay_are_there_after_a_restart(hands, duocade, player):
    def choose(phase, back=0):
        """Go so many rows back, and open that one."""
        for what in ["back"] * back + ["select"]:
            heard = len(player.tones)
            hands.tap(what)
            player.wait_until(lambda heard=heard: len(player.tones) > heard)
        if phase:
            player.wait_for(phase=phase)

    def visit(seed):
        player.tones.clear()
        game = duocade("--seed", seed, *QUICK, *hands.arguments, env=hands.env)
        player.wait_until(lambda: player.state.seed == seed and player.state.tick)
        hands.arrive(player)
        player.wait_until(lambda: player.tones)
        choose("game", back=2 + len(hands.last_rows))  # past the first game and those, to Colors
        return game

    journal = player.record(topics.JOURNAL)
    game = visit(1)
    choose("options", back=3)
    choose("value")
    choose("options", back=1)  # the preset is now original
    choose("game", back=1)
    choose("")
    player.wait_for(game="colors")
    hands.tap("green")
    player.wait_for(over=True)
    hands.tap("select")
    asked = player.wait_for(phase="name").tick
    player.wait_until(lambda: player.state.tick > asked + 30)
    choose("spelling")
    choose("")  # A
    choose("", back=1)  # OK
    player.wait_for(game="colors", over=False)
    wait_until(lambda: [score.bag for score in ScoreStore().scores() if score.bag])
    game.interrupt()
    assert [(score.name, score.points) for score in ScoreStore().scores()] == [("A", 5)]

    game = visit(2)
    choose("scores", back=4)
    choose("replay")
    player.wait_until(
        lambda: any(s.name.startswith("colors/") for s in player.sounds[-1:] + player.tones[-1:])
    )
    player.wait_for(phase="scores")
    choose("game", back=1)
    journal.clear()
    choose("")
    opening = player.wait_until(lambda: [e.body for e in journal if isinstance(e.body, Opening)])[0]
    assert opening.start.options["preset"] == "original"
    player.wait_for(game="colors")
    hands.tap("green")
    wait_until(lambda: [score.name for score in ScoreStore().scores()] == ["A", "A"])
    game.interrupt()
