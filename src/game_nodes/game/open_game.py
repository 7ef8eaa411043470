"""From the game node's parameters to its cabinet and its session. No ROS."""

from collections.abc import Callable
from contextlib import closing
from copy import deepcopy
from dataclasses import replace
from functools import partial
from pathlib import Path

from duocade_engine.cabinet.cabinet import Cabinet
from duocade_engine.cabinet.config import CabinetConfig, fresh_seed, load_asked
from duocade_engine.cabinet.matches import Seed
from duocade_engine.cabinet.playing import Playing
from duocade_engine.controls.sources import CONTROLS
from duocade_engine.match.plugins.bots import load_seated, user_bots_of
from duocade_engine.match.plugins.file_watch import FileWatch
from duocade_engine.match.plugins.source_file import is_file
from duocade_engine.match.registry import is_menu
from duocade_engine.storage.library import LocalLibrary
from duocade_engine.storage.scripts.reading import load_script
from duocade_engine.storage.scripts.script import Script
from duocade_kit import ticks
from duocade_kit.options import parse_pairs
from duocade_kit.parameters import Setting
from game_nodes.game import parameters
from game_nodes.game.parameters import BOTS, GAME, ONCE, OPTIONS, PRESET, SCRIPT, SECONDS, SEED
from game_nodes.session.outputs import Outlet
from game_nodes.session.session import Session


def cabinet_config(setting: Setting) -> CabinetConfig:
    """Describe the cabinet, from the parameters in `CABINET` alone."""
    columns, rows = map(int, setting(parameters.TEXT_SIZE).split("x"))
    return CabinetConfig(
        displays=setting(parameters.CABINET_DISPLAYS),
        grace_us=setting(parameters.GRACE) * 1000,
        text_size=(columns, rows),
        can_quit=setting(parameters.CAN_QUIT),
        controls=setting(parameters.CABINET_CONTROLS) or CONTROLS,
        has_keys=setting(parameters.HAS_KEYS),
    )


def open_cabinet(setting: Setting, library: LocalLibrary) -> tuple[Cabinet, Callable[[], None]]:
    """Return the cabinet, and a function that selects its first game.

    A script plays by the rules that made it. If it is a bag, `library` is told so.
    """
    script = load_script(Path(setting(SCRIPT))) if setting(SCRIPT) else Script()
    asked, bots = load_asked(setting(GAME)), setting(BOTS)
    config = replace(cabinet_config(setting), file_game=asked if is_file(setting(GAME)) else None)
    if game := config.resolve(asked):
        game = script.rules_for(game)
    if setting(PRESET):
        config = config.with_preset(asked, setting(PRESET))
    config = config.with_options(game, setting(OPTIONS))
    if game:
        if script.from_bag:
            library.use_bag(game, parse_pairs(script.options), script.resources)
        game, seated = load_seated(game, bots)
        config, bots = replace(config, file_bots={game.name: user_bots_of(game)}), tuple(seated)
    seed = Seed(fresh_seed()) if setting(SEED) < 0 else Seed(setting(SEED), chosen=True)
    cabinet = Cabinet(config, library, deepcopy(library.preferences.values), seed)
    return cabinet, partial(cabinet.select, game, bots=bots, seed=seed)


def check_first_match(setting: Setting) -> None:
    """Raise `BadInput` if it cannot begin. The menu always opens, and would load every game."""
    with closing(LocalLibrary()) as library:
        cabinet, select_first = open_cabinet(setting, library)
        if setting(BOTS) or not (is_menu(setting(GAME)) and cabinet.config.has_menu()):
            select_first()


def open_game(host: Outlet, setting: Setting) -> Session:
    library = LocalLibrary(host.warn_once)
    # Before the file is first read, so that no save is missed.
    watch = FileWatch(setting(GAME)) if is_file(setting(GAME)) else None
    cabinet, begin = open_cabinet(setting, library)
    return Session(
        host,
        cabinet,
        library,
        begin,
        limit=ticks(ms=setting(SECONDS)),
        once=Playing if setting(ONCE) else None,
        watch=watch,
        real_time=not (setting(parameters.LOCKSTEP) or setting(parameters.SIM_TIME)),
    )
