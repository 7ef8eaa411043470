import pytest

from duocade_kit import BadInput, Event, Game, Rules, Sound, Start, time_of
from support.playing import Player

TUNE = Sound("tally/tune")


class Tally(Rules):
    """Counts presses of p1_a, and is over at three."""

    def __init__(self, setup):
        self.setup, self.count, self.seen, self.steps = setup, 0, [], 0

    def step(self, tick):
        tick.play(TUNE)
        self.steps += 1
        self.seen += tick.events
        self.count += sum(press.control == "p1_a" for press in tick.presses)
        self.over = self.count >= 3

    def facts(self):
        return (self.count, self.setup.random.state)

    def scores(self):
        return (self.count,)


class Tapper:
    def __init__(self, seat, random):
        pass

    def play(self, rules, hands):
        if rules.steps % 10 == 0:
            hands.tap("p1_a")


GAME = Game(
    name="tally",
    title="Tally",
    rules=Tally,
    controls={"p1_a": "count"},
    draw=lambda rules, screens: screens.text.write(0, 0, screens.paused),
    displays=("text",),
    bots={"tapper": Tapper},
)


def finished():
    player = Player(GAME)
    for _ in range(3):
        player.tap("p1_a")
    return player


def test_a_press_and_release_inside_one_tick_are_both_delivered():
    player = Player(GAME)
    player.tap("p1_a")
    assert [event.value for event in player.rules.seen] == [1, 0]


def test_a_button_that_is_already_down_is_not_pressed_again():
    player = Player(GAME)
    player.set(p1_a=1)
    player.set(p1_a=1)
    assert (player.rules.count, player.match.events) == (1, [])


def test_a_pause_stops_the_rules_but_not_the_ticks():
    player = Player(GAME)
    player.tap("pause")
    player.tap("p1_a")
    player.wait(10)
    assert (player.match.ticks, player.rules.steps, player.rules.count) == (12, 0, 0)
    assert player.match.draw().text.lines[0].startswith("player")
    player.tap("pause")
    assert (player.rules.steps, player.rules.count) == (1, 0)


def test_stamps_after_a_pause_are_on_the_rules_clock():
    player = Player(GAME)
    player.tap("pause")
    player.wait(100)
    player.tap("pause")
    tick = player.step(Event("p1_a", 1, time_of(player.match.ticks + 1) - 5000))
    assert tick.presses[0].stamp_us == tick.now_us - 5000


def test_a_press_just_before_a_pause_is_delivered_after_it():
    player = Player(GAME)
    player.set(p1_a=1, pause=1)
    player.set(pause=0)
    player.set(pause=1)
    assert player.rules.count == 1


def test_a_link_that_comes_back_leaves_the_players_own_pause_on():
    player = Player(GAME)
    player.tap("pause")
    player.set(link_lost=1)
    assert player.match.paused == "link"
    player.set(link_lost=0)
    assert player.match.paused == "player"


@pytest.mark.parametrize(("button", "left"), [("reset", "again"), ("menu", "menu")])
def test_reset_and_menu_end_the_match_even_in_a_pause(button, left):
    player = Player(GAME)
    player.tap("pause")
    player.tap(button)
    assert (player.match.ending, player.match.left) == (button, left)
    assert not player.match.summary().over


def test_the_summary_is_final_while_the_end_screens_run():
    player = finished()
    summary = player.match.summary()
    player.tap("p1_a")
    assert player.rules.count == 4
    assert player.match.summary() == summary
    assert (summary.over, summary.ticks, summary.scores) == (True, 3, (3,))


def test_fire_leaves_the_end_screen_only_after_a_seconds_rest_but_start_at_once():
    firing, starting = finished(), finished()
    for _ in range(3):
        firing.wait(58)
        firing.tap("p1_a")
    assert not firing.match.left
    firing.wait(59)
    firing.tap("p1_a")
    starting.tap("start")
    assert firing.match.left == starting.match.left == "again"


def test_music_that_is_playing_goes_on():
    player = Player(GAME)
    player.wait(30)
    assert player.match.music.began_us == time_of(1)


@pytest.mark.parametrize(
    "other", [(2, Event("p1_b", 1, 5)), (1, Event("p2_b", 1, 5)), (1, Event("p1_b", 1, 6))]
)
def test_the_digest_covers_the_seed_and_each_event_with_its_stamp(other):
    def digest(seed, event):
        player = Player(GAME, seed)
        player.step(event)
        return player.match.digest

    assert digest(1, Event("p1_b", 1, 5)) == digest(1, Event("p1_b", 1, 5)) != digest(*other)


def test_the_digest_covers_a_fact_that_is_wrong_for_one_tick():
    honest, meddled = Player(GAME), Player(GAME)
    meddled.rules.count = 1
    meddled.step()
    meddled.rules.count = 0
    meddled.step()
    honest.wait(2)
    assert honest.match.digest != meddled.match.digest


def test_a_resource_is_the_same_all_match_long():
    answers = iter([[1], [2]])
    player = Player(GAME, resources=lambda name: next(answers))
    player.rules.setup.read("chart").append(9)
    assert player.rules.setup.read("chart") == [1]
    assert player.match.resources == {"chart": "[1]"}


def test_a_bot_presses_and_lets_go_like_anyone():
    player = Player(GAME, bots=["1"])
    player.wait(10)
    assert [event.value for event in player.rules.seen] == [1, 0]


@pytest.mark.parametrize(
    ("bots", "message"),
    [(["2"], "no seat '2'"), (["1=taper"], "did you mean 'tapper'"), (["1", "1"], "two bots")],
)
def test_a_wrong_wish_for_a_bot_is_explained(bots, message):
    with pytest.raises(BadInput, match=message):
        Start.of(GAME, bots=bots)


def test_the_dip_option_sets_the_switches():
    assert Start.of(GAME, options={"DIP": "0b1100"}).controls["dip"] == 12
