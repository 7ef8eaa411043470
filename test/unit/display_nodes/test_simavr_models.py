"""Models that others wrote decode what our drivers send for the screens of real matches."""

import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest

from display_nodes.oled.driver import open_oled
from display_nodes.text_lcd.driver import open_text_lcd
from duocade_kit import GLYPHS, TextFrame
from duocade_kit.parameters import settings
from duocade_parts.emulated.board import EmulatedBoard
from game_nodes.games import pump_it_up, space_invaders
from support.playing import Player

ROW_STARTS = (0x00, 0x40, 0x14, 0x54)


@pytest.fixture(scope="module")
def program(tmp_path_factory):
    if not shutil.which("cc") or not Path("/usr/include/simavr/parts").exists():
        pytest.skip("simavr's models are missing: apt install gcc libsimavr-dev libsimavrparts1")
    built, source = tmp_path_factory.mktemp("simavr") / "displays", "simavr_displays.c"
    libraries = ["-I/usr/include/simavr", "-lsimavrparts", "-lsimavr"]
    subprocess.run(["cc", "-o", built, Path(__file__).with_name(source), *libraries], check=True)
    return built


def decoded(program, model, address, open_display, screens):
    """Return whether the model is on, and its memory, after each screen and after closing."""
    board, writes = EmulatedBoard(), bytearray()
    board.i2c_chips[1, address] = lambda sent: writes.extend([len(sent), *sent])
    display = open_display(board)
    for screen in screens:
        display.serve(screen)
        writes.append(0)
    display.close()
    done = subprocess.run([program, model], input=writes + b"\0", capture_output=True, check=True)
    reports = (line.split() for line in done.stderr.decode().splitlines())
    return [(on == "1", bytes.fromhex(memory)) for on, memory in reports]


def frames(game, count):
    player = Player(game.GAME, bots=("1",))
    for _ in range(count):
        for _ in range(25):
            player.step()
        yield player.match.draw()


def test_simavrs_ssd1306_shows_space_invaders(program):
    pictures = [frame.lcd for frame in frames(space_invaders, 30)]
    assert len(set(pictures)) > 20
    *shown, (on_at_exit, _) = decoded(
        program, "ssd1306", 0x3C, lambda board: open_oled(settings({}), board), pictures
    )
    for picture, (on, memory) in zip(pictures, shown, strict=True):
        pages = np.frombuffer(memory, np.uint8).reshape(8, 128)
        assert on
        assert (
            np.unpackbits(pages, axis=0, bitorder="little") * np.uint8(255)
        ).tobytes() == picture
    assert not on_at_exit


def test_simavrs_hd44780_shows_pump_it_up(program):
    texts = [frame.text for frame in frames(pump_it_up, 30)]
    glyphs = texts[-1].glyphs
    texts = [text for text in texts if text.glyphs == glyphs]
    assert len(set(texts)) > 10
    # The model keeps glyphs in the memory of rows 2 and 4, and its clear misses row 4. So the
    # glyphs are read first, and then every cell is written over.
    blank, full = (TextFrame((each * 20,) * 4, glyphs) for each in " #")
    (_, first), _, *shown, (on_at_exit, _) = decoded(
        program,
        "hd44780",
        0x27,
        lambda board: open_text_lcd(settings({}), board.i2c("text_lcd", 1)),
        [blank, full, *texts],
    )
    assert first[0x40 : 0x40 + len(glyphs)] == glyphs != b""
    for text, (on, memory) in zip(texts, shown, strict=True):
        rows = (memory[start : start + 20].decode() for start in ROW_STARTS)
        assert (on, tuple(row.translate(dict(enumerate(GLYPHS))) for row in rows)) == (
            True,
            text.lines,
        )
    assert not on_at_exit
