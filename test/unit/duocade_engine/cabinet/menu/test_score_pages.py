import pytest

from duocade_engine.cabinet.watching import BANNER_TICKS, COUNTDOWN_TICKS, Watching
from duocade_engine.controls.sources import Source
from duocade_engine.messages.cabinet import CabinetCommand
from duocade_engine.replay.verify import verify_bag
from duocade_engine.storage.scores.store import ScoreStore
from support import counter
from support.bags import stock_journal
from support.processes import wait_until


@pytest.fixture
def bag(cabinet, tmp_path):
    """Ann scores 2 a second for three seconds."""
    arcade = cabinet()
    arcade.command(CabinetCommand("name", 1, "Ann"))
    arcade.source = Source("web", phone=1)
    arcade.go_to("Play")
    for _ in range(3):
        arcade.wait(58)
        arcade.tap("p1_b")
    match_id = arcade.match_id
    bag = stock_journal(tmp_path / "bag", [e for e in arcade.journal if e.match_id == match_id])
    ScoreStore().link_bag(match_id, bag)
    return bag


def loaded(arcade):
    """Return the match on show, once its bag has been read."""

    def viewer():
        state = arcade.cabinet.state
        if isinstance(state, Watching):
            return state.viewer
        return state.page.phase == "demo" and state.replay.viewer

    def step():
        """No tick passes while it is read, since a demonstration has only so many."""
        if (replay := getattr(arcade.cabinet.state, "replay", None)) and replay._loading:
            wait_until(replay._loading.done)
        arcade.step()

    wait_until(lambda: step() or arcade.phase == "trouble" or viewer())
    return viewer() and viewer().playback.match


def test_a_scores_match_is_seen_and_heard_and_then_the_list_returns(bag, cabinet):
    arcade = cabinet()
    arcade.go_to("Scores", "1. Ann")
    watched, written = loaded(arcade), len(arcade.journal)
    arcade.until(lambda: watched.ending)
    arcade.wait(BANNER_TICKS - watched.ticks)
    assert arcade.draw().matrix == watched.draw().matrix
    arcade.until(lambda: arcade.phase == "scores")
    assert (watched.summary().scores, arcade.heard.count("counter/beep")) == ((6,), 3)
    assert len(arcade.journal) == written


def test_a_replay_is_taken_over_after_a_countdown_as_an_unranked_match(bag, cabinet, tmp_path):
    arcade = cabinet()
    arcade.go_to("Scores", "1. Ann")
    watched = loaded(arcade)
    arcade.until(lambda: watched.rules.score == 2)
    arcade.tap("p2_b", "p2_b", "p1_a")  # back past Leave, to Take over
    tick = watched.ticks
    arcade.wait(COUNTDOWN_TICKS - 3)
    assert (arcade.phase, watched.ticks) == ("countdown", tick)
    arcade.until(lambda: arcade.game == "counter", limit=5)
    assert (arcade.rules.score, arcade.match.game.title) == (2, "Counter (unranked)")
    assert not arcade.match.controls["p1_b"]
    arcade.tap("p2_b", "p1_b", "p1_b")
    entries = [each for each in arcade.journal if each.match_id == arcade.match_id]
    result = verify_bag(stock_journal(tmp_path / "taken", entries), counter.GAME)
    assert (result.difference, result.summary.scores) == (None, (8,))
    arcade.tap("start")
    assert [opening.ranked for opening in arcade.openings[-2:]] == [False, True]
    assert arcade.match.game.title == "Counter"
    arcade.close()
    assert [score.points for score in ScoreStore().scores()] == [6]


def test_leaving_in_the_countdown_takes_nothing_over(bag, cabinet):
    arcade = cabinet()
    arcade.go_to("Scores", "1. Ann")
    loaded(arcade)
    arcade.tap("p2_b", "p2_b", "p1_a")  # back past Leave, to Take over
    arcade.tap("menu", "menu", "p1_a", "p1_a")
    assert (arcade.match.game.title, arcade.openings[-1].ranked) == ("Counter", True)


def test_a_bag_that_cannot_be_read_gives_its_cause(bag, cabinet):
    arcade = cabinet()
    arcade.go_to("Scores")
    for file in bag.glob("*.mcap"):
        file.write_bytes(b"no bag")
    arcade.go_to("1. Ann")
    loaded(arcade)
    assert "not an MCAP file" in arcade.menu.page.row.note
    arcade.tap("p1_a")
    assert arcade.phase == "scores"


def test_the_demonstration_shows_the_best_real_match_in_silence_and_then_bots(bag, cabinet):
    arcade = cabinet(options=("menu.idle_seconds=0.1", "menu.demo_seconds=2"))
    arcade.until(lambda: arcade.phase == "demo")
    watched = loaded(arcade)
    arcade.until(lambda: watched.rules.score)
    assert arcade.draw().matrix == watched.draw().matrix
    assert "counter/beep" not in arcade.heard
    place = arcade.menu.place
    arcade.until(lambda: arcade.menu.place != place)
    arcade.until(lambda: arcade.menu.place == place)
    assert arcade.menu.replay is None


def test_a_score_that_is_renamed_while_the_menu_is_open_gets_its_new_name(bag, cabinet):
    arcade = cabinet()
    arcade.go_to("Back")
    arcade.resources.scores.refresh().result()
    [score] = ScoreStore().scores()
    ScoreStore().set_name(score.match_id, score.seat, "Dee")
    arcade.tap("p1_a")
    wait_until(lambda: next(iter(arcade.resources.leaders("counter").values()))[0].name == "Dee")
    arcade.go_to("Scores")
    assert arcade.rows[0][0] == "1. Dee"


def test_a_replay_that_plays_does_not_begin_by_saying_pause(bag, cabinet):
    arcade = cabinet()
    arcade.go_to("Scores", "1. Ann")
    loaded(arcade)
    arcade.wait(5)
    labels = [arcade.cabinet.state._label()]
    for _ in range(2):
        arcade.tap("p1_a")
        labels.append(arcade.cabinet.state._label())
    assert labels == ["Replay", "Play", "Pause"]
