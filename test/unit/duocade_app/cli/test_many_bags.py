"""The commands that read many bags give the same on one core as on two."""

import os
import signal
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from duocade_app.cli.commands import scores
from duocade_app.cli.progress import with_progress
from duocade_engine.storage.scores.store import ScoreStore
from duocade_engine.system import workers
from support.bags import BEGAN_US, journal, stock_journal
from support.command import command

CARDS = [(20, "p1_a", 1), (40, "p2_a", 1)]


@pytest.fixture
def bags(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for number in range(6):
        how = {"people": True, "moves": CARDS, "began_us": BEGAN_US - number * 10**6}
        entries, _ = journal(rounds="1", reveal_seconds="0", **how)
        stock_journal(Path("bags", str(number)), entries)
    return entries


def on_cores(count, *words):
    """Run a command whose work always looks long. Return its outcome, and if it had workers."""
    used, in_workers = [], workers.map_in_workers
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(workers, "usable_cores", lambda: count)
        patch.setattr(workers, "SECONDS_A_WORKER", 1e-9)
        patch.setattr(  # as on Windows and macOS
            workers, "map_in_workers", lambda *each, fork: used.append(1) or in_workers(*each)
        )
        outcome = command(*words)
    assert bool(used) == (count > 1)
    return outcome


def test_verify_reports_good_forged_and_unusable_bags_in_order(bags):
    stock_journal(Path("bags/3-forged"), [replace(bags[0], digest="0"), *bags[1:]])
    stock_journal(Path("bags/4-late"), bags[1:])
    outcome = on_cores(2, "verify", "bags")
    assert outcome == on_cores(1, "verify", "bags")
    assert outcome.out.endswith("8 bags: 6 verified, 1 mismatched, 1 unusable\n")
    assert (outcome.status, outcome.err.count("\n")) == (1, 1)


def test_workers_load_a_games_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    command("new", "comet")
    for seed in range(4):
        command("run", "comet.py", "--bot=1", "--seconds=1", "--record", f"bags/{seed}")
    assert "4 verified" in on_cores(2, "verify", "bags", "--game", "comet.py").out


def test_the_table_of_rounds_is_the_same(bags):
    for count in (1, 2):
        assert on_cores(count, "export", "--rounds", f"{count}.csv", "bags").status == 0
    assert Path("1.csv").read_bytes() == Path("2.csv").read_bytes()
    assert len(Path("2.csv").read_bytes().splitlines()) == 7


def test_scores_are_rebuilt_once_each_and_verify(bags):
    stock_journal(Path("bags/5-copy"), bags)
    assert "scores added: 12, left out: 0" in on_cores(2, "scores", "--rebuild", "bags").out
    assert on_cores(2, "scores", "--verify").out == "verified: 12\n"


def test_ctrl_c_in_a_rebuild_keeps_what_was_read(bags, monkeypatch):
    def interrupted(work, items, unit):
        yield from map(work, items[:2])
        signal.getsignal(signal.SIGINT)(signal.SIGINT, None)

    monkeypatch.setattr(scores, "map_with_progress", interrupted)
    assert command("scores", "--rebuild", "bags").status == 130
    assert len(ScoreStore().scores()) == 4


def test_a_bar_is_drawn_on_a_terminals_stderr_alone(monkeypatch, capsys):
    assert list(with_progress("ab", 2, "bag")) == ["a", "b"]
    assert capsys.readouterr() == ("", "")
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert list(with_progress("ab", 2, "bag")) == ["a", "b"]
    out, err = capsys.readouterr()
    assert (out, "0/2" in err) == ("", True)


def test_a_bar_is_drawn_on_a_terminal_that_reports_no_size(monkeypatch):
    near, far = os.openpty()
    with os.fdopen(near, "rb", 0) as screen, os.fdopen(far, "w") as terminal:
        monkeypatch.setattr(sys, "stderr", terminal)
        assert list(with_progress("ab", 2, "bag")) == ["a", "b"]
        terminal.write("done\n")
        terminal.flush()
        shown = b""
        while b"done" not in shown:
            shown += screen.read(4096)
    assert b"0/2" in shown
