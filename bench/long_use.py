"""A cabinet with years of scores, a full folder of bags and many songs, beside a new one."""

import json
import os
import random
import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from unittest.mock import patch

import psutil
from duocade.srv import SelectGame

from duocade_bus import services
from duocade_bus.testing import Player
from duocade_engine.match import registry
from duocade_engine.storage.scores.score import Score
from duocade_engine.storage.scores.store import ScoreStore
from duocade_kit import TICKS_PER_SECOND
from latency import PROBE
from support.arcade import ONE_ROUND
from support.bags import Harness, journal
from support.processes import DUOCADE, Process
from support.xvfb import Xvfb
from table import Row, ratio_row
from weight import cpu_ns

SCORES, SONGS, PLAYERS, BAGS = 100_000, 2000, 500, 200
STARTS, MATCHES = 3, 9
AFTER_SECONDS = 1.0  # in which the scores are stored, the bag is closed and the others are sized
SONG = """#TITLE:Song {number};\n#ARTIST:Band {number};\n#BPMS:0=120;
#NOTES:pump-single::Easy:3::\n{steps};\n"""


def made_up_scores(count: int, first: int = 1) -> list[Score]:
    """Return scores, of which half have a name. The game with songs has a board for each song."""
    dice, games = random.Random(first), registry.all_games()
    defaults = {game.name: game.defaults("original") for game in games}
    return [
        Score(
            match_id=f"2026-01-01_000000_{game.name}_{number:06x}",
            game=game.name,
            board=f"song_{dice.randrange(SONGS)} single timed" if game.resources else "",
            name=f"Player {dice.randrange(PLAYERS)}" * dice.randrange(2),
            points=dice.randrange(1000),
            rounds=5,
            digest=f"{number:016x}",
            options=defaults[game.name],
        )
        for number in range(first, first + count)
        for game in [dice.choice(games)]
    ]


def _fill(home: Path) -> None:
    scores = made_up_scores(SCORES)
    with patch.dict(os.environ, XDG_DATA_HOME=str(home)):
        store, bags = ScoreStore(), {}
        store.add(scores)
        store.link_bags({each.match_id: home / "pruned" for each in scores})
        recorder = Harness(finished=bags.__setitem__)
        for _ in range(BAGS):
            recorder.hear(journal(ticks=12, people=True, moves=[(5, "p1_a", 1)])[0])
        store.link_bags(bags)


def _add_songs(home: Path) -> None:
    steps = ",\n".join(["10000\n01000\n00100\n00010\n"] * 60)
    for number in range(SONGS):
        folder = home / "duocade" / "songs" / f"Pack {number // 100}" / f"Song {number}"
        folder.mkdir(parents=True)
        (folder / "song.sm").write_text(SONG.format(number=number, steps=steps))


def _start(stack: ExitStack, home: Path, *command: object) -> tuple[Process, Player]:
    words = ("play", "--headless", "--namespace", home.name)
    process = Process(*command, *words, env={"XDG_DATA_HOME": str(home)})
    stack.callback(process.end)
    return process, stack.enter_context(Player(home.name))


def _select(player: Player, game: str, *options: str) -> None:
    client, before = player.node.create_client(SelectGame, services.SELECT.name), player.state
    player.wait_until(client.service_is_ready)
    client.call_async(SelectGame.Request(game=game, options=options))
    player.wait_until(lambda: player.state.game == game and player.state.seed != before.seed)


def _play_a_match(player: Player) -> None:
    _select(player, "colors", *ONE_ROUND)
    while not player.state.over:
        player.press("p1_a", "p2_a")
        time.sleep(0.05)


def _costs(homes: list[Path], matches: int) -> list[tuple[float, float, list[float]]]:
    """Run them at once. Give each one's start-up in s, memory in MiB, and s after each match."""
    with ExitStack() as stack:
        cabinets = [_start(stack, home, DUOCADE) for home in homes]
        for _, player in cabinets:
            player.wait_until(lambda player=player: player.state.tick)
        costs = [
            (cpu_ns(each) / 1e9, psutil.Process(each.pid).memory_full_info().pss / 2**20, [])
            for each, _ in cabinets
        ]
        for _ in range(matches):
            before = [cpu_ns(process) for process, _ in cabinets]
            for _, player in cabinets:
                _play_a_match(player)
            time.sleep(AFTER_SECONDS)
            for (process, _), used, (*_, after) in zip(cabinets, before, costs, strict=True):
                after.append((cpu_ns(process) - used) / 1e9)
        return costs


def _ratio(name: str, pairs: list[tuple[float, float]], unit: str) -> Row:
    sides = f"{{:.3g}} {unit} to {{:.3g}}"
    return ratio_row(f"100,000 scores to none, {name}", pairs, ("<=", 1.25), sides)


def _tap(player: Player, *buttons: str) -> None:
    for button in buttons:
        player.press(button)
        time.sleep(0.08)


def _slowest_tick(home: Path) -> Row:
    """Go through the menu, each game's page and scores, the song list and two matches."""
    with ExitStack() as stack:
        process, player = _start(stack, home, *PROBE, home, "ticks")
        player.wait_for(game="menu")
        for place in range(len(registry.BUILT_IN)):
            _tap(
                player, "p2_a" if place else "pause", "p1_a", "p2_b", "p2_b", "p1_a", "menu", "menu"
            )
        for _ in range(2):
            _select(player, "pump_it_up")
            _tap(player, "start", *["p1_dr"] * 8, "p1_c", *["p1_dl"] * 4, "p1_c", "p1_c", "p1_c")
            _play_a_match(player)
            time.sleep(AFTER_SECONDS)
            _tap(player, "menu")
        process.interrupt()
    ticks = json.loads((home / f"{process.pid}.json").read_text())
    _, took, used, *where = max(ticks)
    pages = len({tuple(each[3:]) for each in ticks})
    detail = f"{1000 * took:.1f} ms ({1000 * used:.1f} of processor) in {where}; {pages} phases"
    name = "the slowest tick with those, 200 bags and 2,000 songs, frames"
    return Row(name, took * TICKS_PER_SECOND, ("<=", 1), detail)


def rows(desktop: Xvfb) -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        full, new = Path(folder, "full"), Path(folder, "new")
        _fill(full)
        runs = []
        for matches in [0] * (STARTS - 1) + [MATCHES]:
            shutil.rmtree(new, ignore_errors=True)
            runs.append(_costs([full, new], matches))
        yield _ratio("start-up", [(ours[0], base[0]) for ours, base in runs], "s")
        yield _ratio("memory", [(ours[1], base[1]) for ours, base in runs], "MiB")
        ours, base = runs[-1]
        yield _ratio("a short match and after", list(zip(ours[2], base[2], strict=True)), "s")
        _add_songs(full)
        yield _slowest_tick(full)
