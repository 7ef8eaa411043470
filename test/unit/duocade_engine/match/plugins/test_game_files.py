"""A game in a file, and games that other packages install."""

import json
import sys

import pytest

from duocade_app.graph.launch_arguments import launch_plan
from duocade_app.graph.request import LaunchRequest, make_plan
from duocade_engine.match import registry
from duocade_engine.match.plugins.file_watch import FileWatch
from duocade_engine.match.plugins.installed import installed_games
from duocade_engine.match.plugins.source_file import load_file
from duocade_engine.messages.journal import End
from duocade_kit import BadInput
from support.arcade import Arcade
from support.authors import write_game
from support.bags import refusal, result
from support.command import command
from support.processes import wait_until


def test_a_new_game_is_short_and_its_bot_plays_a_match_that_verifies(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert "duocade play ./star_rain.py" in command("new", "star_rain").out
    lines = (tmp_path / "star_rain.py").read_text().splitlines()
    assert len(lines) < 100
    assert [line for line in lines if "import " in line] == ["import duocade_kit as kit"]
    played = result("run", "star_rain.py", "--bot=1", "--seed=1", "--set=lives=1", "--record=bag")
    assert (played["game"], played["over"]) == ("star_rain", True)
    assert played["scores"][0] > 0
    assert result("verify", "bag", "--game", "star_rain.py") == played
    assert "--game" in refusal("verify", "bag")
    assert "star_rain: Star Rain" in command("list", "star_rain.py").out
    assert "star_rain.py" in refusal("run", "star_rain")


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("mine", "there already"),
        ("mine.py", "there already"),
        ("My Game", "try my_game"),
        ("2048", "a letter first"),
        ("", "a letter first"),
        ("colors", "an installed game"),
        ("menu", "an installed game"),
        ("nowhere/mine", "No such file"),
    ],
)
def test_new_refuses_a_bad_or_taken_name_and_overwrites_nothing(name, cause, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.py").write_text("precious")
    assert cause in refusal("new", name)
    assert [(p.name, p.read_text()) for p in tmp_path.glob("*.py")] == [("mine.py", "precious")]


def test_a_file_cannot_pass_for_an_installed_game(tmp_path):
    file = write_game(tmp_path, game="name='colors'")
    for verb in ("play", "run", "scores"):
        assert "an installed game is called colors" in refusal(verb, file)


def test_a_files_game_joins_the_menu_and_keeps_its_scores(tmp_path):
    file = write_game(tmp_path)
    arcade = Arcade(str(file), options=["level=3"])
    arcade.tap("p1_a", "p1_a")
    arcade.until(lambda: arcade.match.ending)
    arcade.tap("menu")
    assert (arcade.menu.page.row.label, arcade.menu.page.row.status) == ("Tally", "Best 2*")
    arcade.tap("start", "start")
    assert (arcade.game, arcade.match.start.options["level"]) == ("tally", "3")
    arcade.close()
    assert [line["score"] for line in json.loads(command("scores", file, "--json").out)] == [2]


def test_a_name_from_a_message_finds_the_guest_but_never_a_file(tmp_path):
    config = Arcade(str(write_game(tmp_path))).cabinet.config
    assert config.find("Tally") is config.file_game
    other = write_game(tmp_path, "other.py")
    with pytest.raises(BadInput, match="unknown game"):
        config.find(str(other))
    with pytest.raises(BadInput, match="unknown game"):
        config.with_options(config.file_game, [f"{other}.level=2"])


def test_a_reload_ends_the_match_and_keeps_what_still_fits(tmp_path):
    arcade = Arcade(str(write_game(tmp_path)), options=["level=3", "dip=5"], bots=["1"])
    arcade.wait(10)
    arcade.reload(load_file(write_game(tmp_path, game="options=[], title='New'")))
    ends = [entry.body for entry in arcade.journal if isinstance(entry.body, End)]
    assert ends == [End("stopped", (1,), None)]
    start = arcade.match.start
    assert (arcade.match.game.title, start.options, start.bots) == (
        "New",
        {"dip": "5"},
        ("tapper",),
    )


def test_a_save_that_the_cabinet_cannot_show_changes_nothing(tmp_path):
    arcade = Arcade(str(write_game(tmp_path)), displays=("matrix",))
    match = arcade.match
    with pytest.raises(BadInput, match="lacks: lcd"):
        arcade.reload(load_file(write_game(tmp_path, game="displays=['lcd']")))
    assert (arcade.match, arcade.cabinet.config.file_game) == (match, match.game)


def test_the_watch_gives_each_save_and_the_authors_error(tmp_path):
    watch = FileWatch(str(file := write_game(tmp_path)))
    try:
        write_game(tmp_path, "draft", step="if").replace(file)  # so that it is never seen empty
        (error,) = wait_until(lambda: list(watch.saves()))
        assert 'tally.py", line 14' in str(error)
        write_game(tmp_path, "draft", game="title='Mended'").replace(file)
        assert [game.title for game in wait_until(lambda: list(watch.saves()))] == ["Mended"]
    finally:
        watch.close()


@pytest.mark.parametrize(
    ("game", "part"),
    [
        ("", "matrix"),
        ("displays=['lcd'], matrix_view=draw", "graphic_lcd"),
        ("displays=['text', 'digits'], text_size=(16, 2)", "digits"),
        ("displays=['colour_lamp']", "colour_lamp"),
        ("displays=['lcd', 'digits'], matrix_view=draw", "matrix"),
    ],
)
def test_with_no_config_the_parts_suit_the_games_displays(game, part, tmp_path):
    file = str(write_game(tmp_path, game=game))
    assert part in make_plan(LaunchRequest(file, profile="emulated")).parts
    assert part in launch_plan("hardware", {"game": file}).parts


def test_displays_or_controls_that_no_shipped_cabinet_has_are_named(tmp_path, capsys):
    file = str(write_game(tmp_path, game="displays=['lcd'], controls={'stick_y': 'move'}"))
    make_plan(LaunchRequest(file, profile="emulated"))
    assert "nothing wired to stick_y" in capsys.readouterr().err
    write_game(tmp_path, game="displays=['lcd', 'digits']")
    with pytest.raises(BadInput, match="no built-in config has lcd, digits"):
        make_plan(LaunchRequest(file, profile="emulated"))


@pytest.fixture
def package(tmp_path, monkeypatch):
    write_game(tmp_path, "tally_game.py")
    (tmp_path / "broken_game.py").write_text("1 // 0")
    (info := tmp_path / "games-1.dist-info").mkdir()
    (info / "METADATA").write_text("Name: games\nVersion: 1\n")
    (info / "entry_points.txt").write_text(
        "[duocade.games]\nbroken = broken_game:GAME\ncolors = tally_game:GAME\n"
        "misnamed = tally_game:GAME\nno_game = tally_game:draw\ntally = tally_game:GAME\n"
    )
    monkeypatch.syspath_prepend(tmp_path)
    installed_games.cache_clear()
    yield
    installed_games.cache_clear()
    sys.modules.pop("tally_game", None)


def test_a_package_adds_a_game_and_its_broken_ones_hide_nothing(package, tmp_path):
    assert command("run", "colors").err == ""  # no other package is even looked at
    listed = command("list", "--json")
    assert [game["name"] for game in json.loads(listed.out)] == [*registry.BUILT_IN, "tally"]
    reported = [line.split()[3] for line in listed.err.splitlines()]
    assert reported == ["broken", "colors", "misnamed", "no_game"]
    assert Arcade().menu.page.rows[-2].label == "Tally"
    played = result("run", "tally", "--bot=1", "--record", tmp_path / "bag")
    assert result("verify", tmp_path / "bag") == played
    assert "an installed game is called tally" in refusal("run", write_game(tmp_path))
