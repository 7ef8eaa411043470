"""Opens the sound device, and plays a chime on it."""

from contextlib import closing
from functools import partial

from audio_nodes.speaker.device import NoDevice
from audio_nodes.speaker.parameters import BUFFER, DEVICE, VOLUME
from audio_nodes.speaker.player import Player
from duocade_parts.doctor import CHIME, Doctor


def check(doctor: Doctor) -> None:
    if player := _open(doctor):
        player.close()
        doctor.ok("speaker", "a sound device opens; to hear it, use --sounds")


def play(doctor: Doctor) -> None:
    if player := _open(doctor):
        with closing(player):
            otherwise = "raise volume, and alsamixer's"
            doctor.say("speaker", f"listen for four rising notes. If not: {otherwise}")
            player.tell(player.mixer.effect, CHIME)
            doctor.wait(doctor.time_limit(CHIME.seconds + 0.5))


def _open(doctor: Doctor) -> Player | None:
    setting, warn = doctor.setting("speaker"), partial(doctor.note, "speaker")
    try:
        return Player(
            volume=setting(VOLUME) / 100, buffer=setting(BUFFER), device=setting(DEVICE), warn=warn
        )
    except NoDevice as error:
        report = doctor.note if doctor.emulated else doctor.fault
        remedy = "check that `aplay -l` lists one, and that you are in the audio group"
        report("speaker", f"there is no sound device ({error}), so play is silent; {remedy}")
        return None
