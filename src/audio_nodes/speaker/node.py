"""Plays the audio topics on the computer's sound output."""

from audio_nodes.speaker.parameters import PARAMETERS
from audio_nodes.speaker.player import open_player
from duocade_bus.node import CabinetNode, Placement


class SpeakerNode(CabinetNode):
    def __init__(self, placement: Placement) -> None:
        super().__init__(placement, PARAMETERS)
        self._player = open_player(self.setting, self.warn_once)
        for topic, take in self._player.listeners() if self._player else ():
            self.listen(topic, take)

    def close(self) -> None:
        if self._player:
            self._player.close()
