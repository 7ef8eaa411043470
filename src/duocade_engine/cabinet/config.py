"""A cabinet's configuration: its displays and options, from which each match gets its start.

Where a game may be `None`, that means that no game was named, so the cabinet opens its menu.
"""

import secrets
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import chain, islice
from typing import Any

from duocade_engine.controls.sources import CONTROLS
from duocade_engine.match import registry
from duocade_engine.match.displays import Displays
from duocade_engine.match.plugins.bots import UserBot, with_bots
from duocade_engine.messages.game import MENU
from duocade_kit import BadInput, Display, Duration, Game, Option, Start, choose
from duocade_kit.game import PRESET, VIEW
from duocade_kit.options import parse_pairs, settle
from duocade_kit.screens import DISPLAYS
from duocade_kit.start import DIRECT_GRACE_US
from duocade_kit.text_lcd import MAX_COLUMNS, MAX_ROWS

Options = Mapping[str, Mapping[str, str]]  # by game or `menu`, then by name

IDLE = Duration(
    "idle_seconds", 30_000, "the wait for a demonstration; 0 for none", low=0, high=86_400_000
)
DEMO = Duration(
    "demo_seconds", 20_000, "how long each game is demonstrated", low=1000, high=3_600_000
)
MENU_OPTIONS: tuple[Option[Any], ...] = (IDLE, DEMO, VIEW)
# The displays that can show the menu's list. The matrix is last, so that it is free for previews.
LIST_DISPLAYS: tuple[Display, ...] = ("lcd", "text", "matrix")


def fresh_seed() -> int:
    return secrets.randbits(32)


def load_asked(text: str) -> Game[Any] | None:
    """Return the game that a user typed, by its name or its file, or None for `menu`."""
    return None if registry.is_menu(text) else registry.load(text)


def valid_options(game: Game[Any], options: Mapping[str, str]) -> dict[str, str]:
    """Return the options that a game accepts, and leave out the rest."""
    valid = {}
    for name, value in options.items():
        with suppress(BadInput):
            settle(game.settings, {name: value})
            valid[name] = value
    return valid


@dataclass(frozen=True)
class CabinetConfig:
    """What holds for every match on one cabinet."""

    options: Options = field(default_factory=dict)
    displays: Collection[str] = DISPLAYS
    grace_us: int = DIRECT_GRACE_US
    text_size: tuple[int, int] = (MAX_COLUMNS, MAX_ROWS)
    can_quit: bool = False  # from the menu, or from a replay that has nothing to go back to
    always_asks_names: bool = False  # also after a game that was not chosen in the menu
    controls: Collection[str] = CONTROLS  # those that something here can work
    has_keys: bool = False  # whether the menu can change a keyboard's or a pad's keys
    file_game: Game[Any] | None = None  # from a file that the user named
    file_bots: Mapping[str, Mapping[str, UserBot]] = field(default_factory=dict)  # by game
    games: Sequence[Game[Any]] = ()  # all that the menu offers, in place of the installed games

    @property
    def screens(self) -> Displays:
        return Displays(self.displays, self.text_size)

    def find(self, name: str) -> Game[Any]:
        """Return a game by its name. No path is read, so the name may come from the network."""
        if not (game := self.find_asked(name)):
            raise BadInput(registry.NOT_A_GAME)
        return game

    def find_asked(self, name: str) -> Game[Any] | None:
        """Do as `find`, or return None for `menu`."""
        own = next((game for game in self.games if game.name == name), self.file_game)
        if name not in (*registry.BUILT_IN, MENU):
            name = choose("game", name, (*registry.names(), *([own.name] if own else ()), MENU))
        if name == MENU:
            return None
        return self._with_bots(own if own and name == own.name else registry.find(name))

    def has_newer_rules(self, game: Game[Any]) -> bool:
        """Return whether this is an older rules version, as an old bag's or script's match has."""
        is_own = self.file_game is not None and self.file_game.name == game.name
        return (is_own or registry.has(game.name)) and self.find(game.name).version > game.version

    def with_options(self, game: Game[Any] | None, pairs: Iterable[str]) -> "CabinetConfig":
        """Parse and add options: `name=value` for that game, or `game.name=value` for any."""
        options = {owner: dict(values) for owner, values in self.options.items()}
        for name, value in parse_pairs(pairs).items():
            prefix, _, option = name.rpartition(".")
            owner = game if prefix in ("", game and game.name) else self.find_asked(prefix)
            option = _checked_option(owner, option, value)
            options.setdefault(owner.name if owner else MENU, {})[option] = value
        return replace(self, options=options)

    def with_preset(self, game: Game[Any] | None, preset: str) -> "CabinetConfig":
        """Choose a preset for a game or, with no game, for every game that has it."""
        games = [game] if game else self.playable()
        known = [PRESET.default, *(name for each in games for name in each.presets)]
        preset = choose(f"preset of {game.name if game else 'any game'}", preset, known)
        owners = [g for g in games if g.presets and preset in (PRESET.default, *g.presets)]
        return self.with_options(game, [f"{each.name}.{PRESET.name}={preset}" for each in owners])

    def with_default_options(self) -> "CabinetConfig":
        """Return a copy with default options, apart from the views."""
        views = {
            game: {VIEW.name: values[VIEW.name]}
            for game, values in self.options.items()
            if VIEW.name in values
        }
        return replace(self, options=views)

    def options_of(self, game: Game[Any]) -> Mapping[str, str]:
        """Return the options that were set for a game."""
        return self.options.get(game.name, {})

    def menu_option(self, option: Option[Any]) -> Any:
        text = self.options.get(MENU, {}).get(option.name)
        return option.default if text is None else option.parse(text)

    def fit(self, game: Game[Any]) -> Game[Any]:
        """Return a game in the view that it has on this cabinet."""
        return self.screens.fit(game, self._view_options(game))

    def checked_fit(self, game: Game[Any]) -> Game[Any]:
        """Do as `fit`, or raise `BadInput` if the game cannot be shown here."""
        return self.screens.checked_fit(game, self._view_options(game))

    def shown_on(self, game: Game[Any]) -> tuple[Display, ...]:
        """Return the displays that a game would be shown on, or none if it cannot be played."""
        return self.screens.used_by(game, self._view_options(game))

    def playable(self) -> list[Game[Any]]:
        return list(self._playable())

    def list_display(self) -> Display | None:
        """Return the display for the menu's list, if there is one."""
        wanted: Sequence[Display] = LIST_DISPLAYS
        if self.menu_option(VIEW) == "matrix":
            wanted = ["matrix"]
        return next((each for each in wanted if each in self.displays), None)

    def has_menu(self) -> bool:
        """Return whether there is a list of games to offer, and a display to offer it on."""
        after_first = islice(self._playable(), 1, None)
        return bool(self.list_display()) and (bool(self.games) or any(after_first))

    def resolve(self, game: Game[Any] | None) -> Game[Any] | None:
        """Return what was asked for or, in place of a missing menu, the first playable game."""
        if game or self.has_menu():
            return game
        if games := self.playable():
            return games[0]
        displays = ", ".join(self.displays) or "none"
        raise BadInput(f"no game can be played on this cabinet's displays: {displays}")

    def start(self, game: Game[Any], seed: int, bots: Iterable[str] = ()) -> Start:
        """Return the start of a match on this cabinet. Each bot is `SEAT` or `SEAT=NAME`."""
        game = self.checked_fit(game)
        options: dict[str, str] = {}
        for display, defaults in game.without.items():
            if not self.screens.has(display, game):
                options |= defaults
        options |= self.options_of(game)
        options.pop(VIEW.name, None)
        return replace(Start.of(game, seed, options, bots), grace_us=self.grace_us)

    def _playable(self) -> Iterator[Game[Any]]:
        games = self.games or chain(registry.each_game(), filter(None, [self.file_game]))
        return (self._with_bots(game) for game in games if self.shown_on(game))

    def _view_options(self, game: Game[Any]) -> Mapping[str, str]:
        """Return a game's options, with the menu's view unless the game has its own set."""
        return {**self.options.get(MENU, {}), **self.options_of(game)}

    def _with_bots(self, game: Game[Any]) -> Game[Any]:
        return with_bots(game, self.file_bots.get(game.name))


def _checked_option(game: Game[Any] | None, name: str, value: str) -> str:
    """Return an option's proper name, or raise `BadInput` for a wrong name or value."""
    known = game.settings if game else MENU_OPTIONS
    try:
        name = choose(f"option of {game.name if game else MENU}", name, [o.name for o in known])
    except BadInput as error:
        hint = "" if game else ", or give a game's option as GAME.NAME=VALUE"
        raise BadInput(f"{error}{hint}") from None
    settle(known, {name: value})
    return name
