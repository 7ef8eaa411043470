"""Checks the MP3 module and its card, and plays some of the card's files."""

from contextlib import closing
from functools import partial

from audio_nodes.mp3.card import sounds_lacking
from audio_nodes.mp3.driver import CLOCK, Mp3, loudness, open_mp3
from audio_nodes.mp3.emulator import EmulatedCard, EmulatedMp3
from audio_nodes.mp3.manifest import Entry, manifest_path, read_manifest
from audio_nodes.mp3.parameters import MANIFEST, PART
from audio_nodes.mp3.scheduler import Request
from duocade_engine.messages.sounds import Track
from duocade_kit import BadInput, Sound
from duocade_parts.doctor import Doctor

LISTEN_SECONDS = 3.0
ANSWER_SECONDS = 0.5  # by when the module has begun a file, or refused it


def play(doctor: Doctor) -> None:
    check(doctor, play_files=True)


def check(doctor: Doctor, *, play_files: bool = False) -> None:
    setting, emulator = doctor.setting(PART), None
    sounds = doctor.game_sounds()
    if doctor.emulated:
        card = EmulatedCard()
        for sound in sounds:
            card.put(sound, is_effect=True)
        manifest, emulator = card.manifest, EmulatedMp3(card, CLOCK.now_us, lambda *heard: None)
    else:
        manifest = read_manifest(manifest_path(setting(MANIFEST)))
    refused = partial(doctor.fault, PART)
    with closing(open_mp3(setting, refused, port=emulator, manifest=manifest)) as module:
        if lacking := sounds_lacking(manifest, sounds):
            raise BadInput(
                f"its card lacks {len(lacking)} of the games' sounds, such as {lacking[0]}; "
                "format the card, and write it with `duocade card DIR`"
            )
        doctor.ok(PART, f"it answers, and its card has as many files as listed, {len(manifest)}")
        if play_files:
            entries = list(manifest)
            for entry in dict.fromkeys(entries[:1] + entries[-1:]):
                _play(doctor, module, entry, emulator)


def _play(doctor: Doctor, module: Mp3, entry: Entry, emulator: EmulatedMp3 | None) -> None:
    # As looping music, since an effect would wait for a longer one to end.
    track = Track(Sound(entry.name), stamp_us=CLOCK.now_us(), loop=True)
    request = Request(loudness(doctor.setting(PART)), track)
    what, faults = f"{entry.path}, {entry.name}", doctor.faults
    if emulator is None:
        otherwise = "run `duocade card DIR --check` on the card, or set addressing: index"
        doctor.say(PART, f"listen for {what}, over and over. If not: {otherwise}")
        doctor.serve(module, request, ANSWER_SECONDS + doctor.time_limit(LISTEN_SECONDS))
        return
    doctor.serve(
        module,
        request,
        LISTEN_SECONDS,
        lambda: _playing(emulator) == entry or doctor.faults > faults,
    )
    if _playing(emulator) == entry:
        doctor.ok(PART, f"the emulator plays {what}")
    elif doctor.faults == faults:
        doctor.fault(PART, f"the emulator does not play {what}")


def _playing(emulator: EmulatedMp3) -> Entry | None:
    return emulator.file.entry if emulator.file else None
