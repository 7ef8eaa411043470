"""One matrix, one stick and five buttons play all five games, through the real drivers."""

from duocade_bus import topics
from duocade_engine.cabinet.sounds import MOVE
from duocade_engine.match import registry
from duocade_kit import AXIS_CENTRE, AXIS_MAX
from support.cabinets import shipped

# The five buttons, by their places. Each one's pin works several controls.
UP_LEFT, DOWN_LEFT, CENTRE, UP_RIGHT, DOWN_RIGHT = "p1_ul", "p1_dl", "p1_c", "p1_ur", "p1_dr"
QUICK = ("colour_snap.names=Al,Bo", "colour_snap.level=1", "colors.reveal_seconds=0")


class Hands:
    def __init__(self, player):
        self.player = player
        self.sent = set()  # every picture that the game has drawn
        player.node.listen(topics.SCREENS["matrix"], self.sent.add)
        self.lit = player.record(topics.emulated(topics.SCREENS["matrix"]))

    def wait(self, condition):
        self.player.wait_until(lambda: condition(self.player.states[-1]))

    def tap(self, button):
        for value in (1, 0):
            self.player.set(**{button: value})
            self.wait(lambda state, value=value: state.controls.get(button, 0) == value)

    def tap_until(self, button, condition):
        for _ in range(300):
            if condition(self.player.state):
                return
            self.tap(button)
        raise AssertionError(f"{button} did not bring it about: {self.player.state}")

    def push(self, axis, value, until):
        self.player.set(**{axis: value})
        self.player.wait_until(until)
        self.player.set(**{axis: AXIS_CENTRE})
        self.wait(lambda state: abs(state.controls[axis] - AXIS_CENTRE) < 100)

    def go_down_one_game(self):
        """Push the stick. It repeats if a busy computer is slow to let go, and that is undone."""
        player, heard = self.player, len(self.player.tones)
        self.push("stick_y", 0, lambda: player.state.controls["stick_y"] < 100)
        centred = player.state.tick
        self.wait(lambda state: state.tick > centred)  # by now each move's sound has come
        moves = player.wait_until(lambda: [t.name for t in player.tones[heard:]].count(MOVE.name))
        for _ in range(moves - 1):
            self.tap(DOWN_LEFT)

    def see_the_game_on_the_panel(self):
        self.player.wait_until(lambda: any(any(p) and p in self.sent for p in self.lit[-1:]))
        assert self.player.wait_until(lambda: self.player.screen.displays) == ("matrix",)


def bow_and_arrow(hands, player):
    hands.tap_until(CENTRE, lambda state: state.phase != "opening")
    hands.push("stick_y", AXIS_MAX, lambda: player.state.controls["stick_y"] > 4000)
    player.sounds.clear()
    hands.tap_until(UP_LEFT, lambda _: any("sho" in sound.name for sound in player.sounds))


def space_invaders(hands, player):
    hands.tap_until(CENTRE, lambda state: state.phase == "playing")
    hands.push("stick_x", 0, lambda: player.state.controls["dial"] < 1700)
    hands.tap_until(UP_LEFT, lambda state: state.scores[0] > 0)


def pump_it_up(hands, player):
    hands.tap(DOWN_RIGHT)
    hands.tap_until(CENTRE, lambda state: state.phase == "playing")
    for panel in (UP_LEFT, DOWN_LEFT, CENTRE, UP_RIGHT, DOWN_RIGHT):
        hands.tap(panel)


def colour_snap(hands, player):
    hands.tap_until(CENTRE, lambda state: state.phase == "playing")
    hands.tap_until(UP_LEFT, lambda state: any(state.scores))


def colors(hands, player):
    hands.tap(CENTRE)
    player.wait_for(phase="playing")
    hands.tap(DOWN_LEFT)
    player.wait_for(scores=(10, 0))


def test_the_menu_leads_to_each_game_and_its_controls_play_it(duocade, player):
    hands = Hands(player)
    options = [f"--set={option}" for option in QUICK]
    config = ("--config", shipped("all_five"), "--profile", "emulated")
    cabinet = duocade("play", *config, "--headless", "--seed=1", *options)
    player.wait_for(game="menu")
    for play in (bow_and_arrow, space_invaders, pump_it_up, colour_snap, colors):
        assert play.__name__ in registry.BUILT_IN
        hands.see_the_game_on_the_panel()
        hands.tap(CENTRE)
        player.wait_for(game="menu", phase="game")
        hands.tap(CENTRE)
        player.wait_for(game=play.__name__)
        hands.sent.clear()
        play(hands, player)
        hands.see_the_game_on_the_panel()

        player.set(**{UP_RIGHT: 1, DOWN_RIGHT: 1})
        player.wait_for(game="menu")
        player.set(**{UP_RIGHT: 0, DOWN_RIGHT: 0})
        hands.wait(lambda state: not state.controls.get(DOWN_RIGHT))
        hands.go_down_one_game()
    cabinet.interrupt()
