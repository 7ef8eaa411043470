"""Opens the speaker and the sounder, and plays a chime on them."""

import time
from contextlib import closing
from functools import partial

from audio_nodes.speaker.device import NoDevice
from audio_nodes.speaker.parameters import BUFFER, VOLUME
from audio_nodes.speaker.player import Player
from audio_nodes.tone.driver import open_tone
from audio_nodes.tone.emulator import EmulatedSounder
from audio_nodes.tone.protocol import Programme
from duocade_app.cli.doctor.context import DoctorContext
from duocade_engine.clocks import wall_us
from duocade_kit import SECOND_US, Sound, tune
from duocade_parts.board import REAL

CHIME = Sound("doctor/chime", tune("C5 E5 G5 C6", beat=0.25))


def check_speaker(doctor: DoctorContext, *, play: bool) -> None:
    setting, warn = doctor.setting("speaker"), partial(doctor.note, "speaker")
    try:
        player = Player(volume=setting(VOLUME) / 100, buffer=setting(BUFFER), warn=warn)
    except NoDevice as error:
        report = doctor.note if doctor.emulated else doctor.fault
        remedy = "check that `aplay -l` lists one, and that you are in the audio group"
        report("speaker", f"there is no sound device ({error}), so play is silent; {remedy}")
        return
    with closing(player):
        if not play:
            doctor.well("speaker", "a sound device opens; to hear it, use --sounds")
            return
        doctor.say("speaker", "listen for four rising notes. If not: raise volume, and alsamixer's")
        player.tell(player.mixer.effect, CHIME)
        for most in doctor.moments(doctor.time_limit(CHIME.seconds + 0.5)):
            time.sleep(most)


def check_tone(doctor: DoctorContext, *, play: bool) -> None:
    setting = doctor.setting("tone")
    if play and doctor.emulated:
        _check_pitches(doctor)
        return
    board = EmulatedSounder(lambda sound: None).board if doctor.emulated else REAL
    with closing(open_tone(setting, board)) as tone:
        if not play:
            doctor.well("tone", "its pin is free; to hear it, use --sounds")
            return
        doctor.say("tone", "listen for four rising notes. If all are alike: fit a passive sounder")
        doctor.hold(tone, Programme(cue=CHIME, cue_us=wall_us()), CHIME.seconds)


def _check_pitches(doctor: DoctorContext) -> None:
    sounder, heard = EmulatedSounder(lambda sound: None), []
    moments = (round((note.start + note.length / 2) * SECOND_US) for note in CHIME.notes)
    with closing(open_tone(doctor.setting("tone"), sounder.board, moments.__next__)) as tone:
        for _ in CHIME.notes:
            tone.serve(Programme(cue=CHIME))
            sounder.listen()
            heard.append(round(sounder.hertz))
    report = doctor.well if heard == [round(note.pitch) for note in CHIME.notes] else doctor.fault
    report("tone", f"the emulator sounds {', '.join(map(str, heard))} Hz")
