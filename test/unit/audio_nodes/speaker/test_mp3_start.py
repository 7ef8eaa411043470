import numpy as np
import pygame
import pytest

from audio_nodes.speaker.clips import recorded
from audio_nodes.speaker.mp3_start import untrimmed
from audio_nodes.synth import RATE


def click_ms(path, **how):
    pygame.mixer.init(RATE, -16, 2, allowedchanges=0)
    try:
        clip = recorded(path, **how)
    finally:
        pygame.mixer.quit()
    loudness = np.abs(clip.read(0, clip.length, loop=False)[:, 0].astype(int))
    return np.argmax(loudness > loudness.max() // 2) * 1000 / RATE


@pytest.mark.parametrize(("name", "ms"), [("click_cbr.mp3", 1051), ("click_vbr.mp3", 1025)])
def test_a_songs_mp3_starts_where_stepmania_starts_it(shared_data, name, ms):
    assert click_ms(shared_data / "cases" / name, is_song=True) == pytest.approx(ms, abs=1)


@pytest.mark.parametrize(
    ("header", "tag", "seconds"),
    [
        (b"\xff\xfb\x90\x00" + bytes(32), b"Info", 0),
        (b"\xff\xfb\x94\x00" + bytes(32), b"Xing", 1152 / 48_000),
        (b"\xff\xf3\x90\xc0" + bytes(9), b"Xing", 576 / 22_050),
    ],
)
def test_the_tag_is_found_behind_a_large_picture(header, tag, seconds):
    id3 = b"ID3\x04\0\0\0\x01\0\0" + b"\xff" * 2**14
    assert untrimmed(id3 + header + tag + b"music") == (
        id3 + header + bytes(4) + b"music",
        pytest.approx(seconds),
    )


@pytest.mark.parametrize("mp3", [b"", b"ID3", b"\xff\xfb\x90\x00music Info"])
def test_a_file_with_no_tag_is_left_alone(mp3):
    assert untrimmed(mp3) == (mp3, 0)
