from dataclasses import replace

import pytest

from duocade_engine.cabinet.config import CabinetConfig
from duocade_engine.cabinet.playing import BOTS_REST_TICKS
from duocade_engine.controls.source_clock import MAX_LATE_US
from duocade_engine.match import registry
from duocade_engine.messages.journal import Chunk, End, Resource
from duocade_engine.storage.scores.store import ScoreStore
from duocade_kit import BadInput, Event, time_of
from duocade_kit.rng import derive_seed
from support import counter
from support.arcade import ONE_ROUND, Arcade

INVADERS, COLORS, SNAP, PUMP = map(
    registry.find, ("space_invaders", "colors", "colour_snap", "pump_it_up")
)
MENU = None


def bodies(arcade, kind):
    return [entry.body for entry in arcade.journal if isinstance(entry.body, kind)]


def test_each_match_has_its_own_journal_and_a_seed_derived_from_the_last():
    arcade = Arcade(counter.__file__)
    arcade.tap("reset", "p1_b", "p1_b", "p1_b", "start")
    arcade.close()
    second = derive_seed(1, "next")
    assert [each.start.seed for each in arcade.openings] == [1, second, derive_seed(second, "next")]
    assert [end.reason for end in bodies(arcade, End)] == ["reset", "over", "stopped"]
    assert len({entry.match_id for entry in arcade.journal}) == 3


def test_the_next_match_starts_with_the_controls_as_people_hold_them():
    arcade = Arcade("space_invaders", bots=("1",))
    arcade.set(dip=5, dial=100)
    arcade.until(lambda: arcade.match.controls["dial"] != 100)
    arcade.tap("reset")
    assert [arcade.match.start.controls[name] for name in ("dip", "dial")] == [5, 100]


def test_stamps_are_moved_to_the_match_and_clamped():
    arcade = Arcade("space_invaders")
    arcade.wait(100)
    arcade.tap("reset")
    arcade.wait(600)
    now, due = time_of(arcade.cabinet.ticks + 1), time_of(arcade.match.ticks + 1)
    arcade.step(Event("p1_a", 1, now - 5000), Event("p1_b", 1, 0), Event("p2_a", 1, now * 2))
    stamps = [event.stamp_us for event in arcade.match.events]
    assert stamps == pytest.approx([due - 5000, due - MAX_LATE_US, due], abs=1)


def test_bots_alone_are_journalled_unranked_and_play_again_after_a_rest(data_home):
    arcade = Arcade("colors", options=ONE_ROUND, bots=("1", "2"))
    first = arcade.match
    arcade.until(lambda: arcade.match is not first)
    arcade.close()
    assert first.ticks - first.summary().ticks == BOTS_REST_TICKS
    assert any(chunk.events for chunk in bodies(arcade, Chunk))
    assert [opening.ranked for opening in arcade.openings] == [False, False]
    assert not data_home.exists()


def test_a_persons_end_screen_waits():
    arcade = Arcade("colors", options=ONE_ROUND, bots=("2",))
    arcade.play_colors("p1_a")
    arcade.wait(2 * BOTS_REST_TICKS)
    assert arcade.match.ending == "over"


def test_a_persons_score_is_stored_once_with_its_match_and_a_bots_is_not():
    arcade = Arcade("colors", options=(*ONE_ROUND, "names=Ann,Bo"), bots=("2=cooperator",))
    arcade.play_colors("p1_b")
    arcade.wait(60)
    arcade.close()
    (score,) = ScoreStore().scores()
    assert (score.name, score.seat, score.points, score.rounds) == ("Ann", 1, 10, 1)
    assert (score.match_id, score.seed) == (arcade.match_id, 1)
    assert score.digest == arcade.cabinet.summary().digest
    assert score.began_us == arcade.openings[0].began_us
    assert score.terms(COLORS) == ["against cooperator"]


def test_a_chosen_seed_is_a_term_and_so_is_the_one_that_follows_from_it():
    arcade, seeds = Arcade("colors", options=ONE_ROUND, seed=7), []
    for _ in range(2):
        seeds.append(arcade.match.start.seed)
        arcade.play_colors("p1_a", "p2_a")
        arcade.tap("reset")
    arcade.close()
    terms = [score.terms(COLORS) for score in ScoreStore().scores() if score.seat == 1]
    assert terms == [[f"seed={seed}"] for seed in seeds]


def test_abandoned_matches_and_studies_store_nothing(data_home):
    arcade = Arcade("colors")
    arcade.tap("p1_a", "p2_a", "reset", "menu")
    arcade.select(COLORS, (*ONE_ROUND, "study=pilot"))
    arcade.play_colors("p1_a", "p2_a")
    arcade.close()
    assert not data_home.exists()


def test_the_next_match_reads_and_journals_the_score_just_made():
    arcade = Arcade("space_invaders", options=("fire_rate=1000",))
    arcade.set(dip=12, dial=600)
    arcade.tap("start")
    arcade.set(dip=0)
    while not arcade.match.ending:
        arcade.tap("p1_a")
    (points,) = arcade.cabinet.summary().scores
    arcade.tap("reset")
    assert arcade.rules.best == 0  # with the switches as they are now, these are other terms
    arcade.set(dip=12)
    arcade.tap("reset")
    arcade.close()
    assert arcade.rules.best == points > 0
    scores = [each.json for each in bodies(arcade, Resource) if each.name == "scores"]
    assert f'"best": {points}' in scores[-1]
    assert ScoreStore().scores()[0].terms(INVADERS) == ["fire_rate=1000", "dip=12"]


@pytest.mark.parametrize(("bots", "kept"), [((), [1, 2]), (("1",), None)])
def test_what_people_save_is_served_to_that_game_alone(monkeypatch, bots, kept):
    arcade = Arcade("space_invaders", bots=bots)
    monkeypatch.setattr(arcade.rules, "step", lambda tick: tick.save("key", [1, 2]))
    arcade.step()
    assert arcade.resources.read(INVADERS, "saved/key") == kept
    arcade.close()
    resources = Arcade().resources
    assert (
        resources.read(INVADERS, "saved/key"),
        resources.read(PUMP, "saved/key"),
    ) == (
        kept,
        None,
    )


def test_select_ends_the_journal_and_opens_the_game_as_asked():
    arcade = Arcade("space_invaders")
    arcade.select(COLORS, ["Target=20"], ["2=grudger"])
    start = arcade.match.start
    assert (start.options["target"], start.bots) == ("20", ("", "grudger"))
    assert start.seed == derive_seed(1, "select")
    assert [end.reason for end in bodies(arcade, End)] == ["stopped"]


@pytest.mark.parametrize(
    ("game", "options", "bots", "cause"),
    [
        (COLORS, ["targte=3"], [], "did you mean 'target'"),
        (COLORS, ["target=0"], [], "must be from 1"),
        (COLORS, ["target=9"], ["3"], "no seat"),
        (PUMP, ["song=no such song"], [], "no such song"),
        (MENU, ["lives=3"], [], "GAME.NAME=VALUE"),
        (MENU, [], ["1"], "name a game"),
    ],
)
def test_a_bad_selection_changes_nothing(game, options, bots, cause):
    arcade = Arcade("colors")
    match, config = arcade.match, arcade.cabinet.config
    with pytest.raises(BadInput, match=cause):
        arcade.select(game, options, bots)
    assert arcade.match is match
    assert not bodies(arcade, End)
    assert arcade.cabinet.config is config


def test_options_hold_through_the_menu_until_their_game_is_selected_again():
    arcade = Arcade("space_invaders", options=("lives=3", "dip=12"))
    arcade.select(INVADERS, ["speed=200"])
    arcade.select(MENU)
    arcade.tap("start", "start")
    options = arcade.match.start.options
    assert (options["lives"], options["speed"], arcade.match.controls["dip"]) == ("3", "200", 12)
    arcade.select(INVADERS)
    assert [arcade.match.start.options[name] for name in ("lives", "speed")] == ["3", "100"]


@pytest.mark.parametrize("game", registry.names())
def test_every_game_leaves_for_the_menu_which_is_on_it_and_sums_it_up(game):
    arcade = Arcade(game)
    arcade.wait(10)
    arcade.set(menu=1)
    assert arcade.match.ending
    arcade.set(menu=0)
    written = len(arcade.journal)
    arcade.wait(30)
    assert (arcade.game, arcade.menu.preview.game.name) == ("menu", game)
    assert (arcade.cabinet.state.status().match_id, len(arcade.journal)) == ("", written)
    assert bodies(arcade, End)[0].reason == "menu"
    assert (arcade.cabinet.summary().game, arcade.cabinet.summary().ticks) == (game, 11)


def test_choosing_a_game_does_not_count_as_the_end_of_a_match():
    arcade = Arcade()
    for value in (1, 0, 1, 0):
        arcade.set(start=value)
        assert not arcade.cabinet.summary().over
    assert arcade.game == "bow_and_arrow"


def test_a_song_that_has_gone_between_matches_leads_to_the_menu_with_the_cause(tmp_path):
    song = tmp_path / "song.csv"
    song.write_text("0,5,1,1\n0,5,0,0\n0,5,0,0\n0,5,255,0\n")
    arcade = Arcade("pump_it_up", options=(f"song={song}",))
    song.unlink()
    arcade.tap("reset")
    assert (arcade.game, arcade.phase) == ("menu", "trouble")
    assert "song.csv" in arcade.warnings[0]


@pytest.mark.parametrize(
    ("displays", "game"), [(("lcd",), "space_invaders"), (("colour_lamp",), "colour_snap")]
)
def test_a_cabinet_with_nothing_to_choose_has_its_game_in_place_of_the_menu(displays, game):
    arcade = Arcade(displays=displays)
    arcade.tap("menu")
    arcade.select(MENU)
    assert [opening.game for opening in arcade.openings] == [game] * 3


def test_with_no_display_for_a_menu_the_game_in_hand_opens_again(monkeypatch):
    monkeypatch.setattr(
        registry, "each_game", lambda: [replace(SNAP, name="other", older=()), SNAP]
    )
    arcade = Arcade("colour_snap", displays=("colour_lamp",))
    arcade.tap("menu")
    assert [opening.game for opening in arcade.openings] == ["colour_snap"] * 2


def test_a_cabinet_that_can_show_no_game_says_so():
    with pytest.raises(BadInput, match=r"no game can be played .*: digits"):
        Arcade(displays=("digits",))


def test_a_game_does_without_a_text_lcd_that_is_missing_or_too_small():
    small = CabinetConfig(
        displays=("text", "colour_lamp", "digits", "seat_lamps"), text_size=(16, 2)
    )
    assert [game.name for game in small.playable()] == ["colour_snap", "colors"]
    for config in (small, CabinetConfig(displays=("colour_lamp",))):
        assert config.shown_on(SNAP) == ("colour_lamp",)
        assert config.start(SNAP, 1).options["ask_names"] == "false"
        assert config.with_options(SNAP, ["names=A,B"]).start(SNAP, 1).options["names"] == "A,B"
    with pytest.raises(BadInput, match="lacks: text of 20x4"):
        small.start(PUMP, 1)


def test_an_option_with_a_prefix_is_for_that_game_and_the_last_word_wins():
    config = CabinetConfig(grace_us=9).with_options(INVADERS, ["lives=2", "Colors.Target=7"])
    config = config.with_options(COLORS, ["space_invaders.lives=4"])
    assert (config.options_of(INVADERS), config.options_of(COLORS)) == (
        {"lives": "4"},
        {"target": "7"},
    )
    assert config.start(COLORS, 1).grace_us == 9
