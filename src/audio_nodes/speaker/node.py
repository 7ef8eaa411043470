"""Plays the audio topics on the computer's sound output."""

from functools import partial

from audio_nodes.speaker.device import NoDevice
from audio_nodes.speaker.parameters import BUFFER, PARAMETERS, VOLUME
from audio_nodes.speaker.player import Player
from duocade_bus import topics
from duocade_bus.node import CabinetNode, Placement


class SpeakerNode(CabinetNode):
    def __init__(self, placement: Placement) -> None:
        super().__init__(placement, PARAMETERS)
        self._player: Player | None = None
        try:
            self._player = player = Player(
                volume=self.setting(VOLUME) / 100, buffer=self.setting(BUFFER), warn=self.warn_once
            )
        except NoDevice as error:
            self.warn_once(f"there is no sound device, so play goes on silently ({error})")
            return
        self.listen(topics.MUTE, partial(player.tell, player.mixer.mute))
        self.listen(topics.TRACK, partial(player.tell, player.mixer.track))
        self.listen(topics.TONE, partial(player.offer, player.mixer.tone))
        self.listen(topics.EFFECT, partial(player.offer, player.mixer.effect))

    def close(self) -> None:
        if self._player:
            self._player.close()
