"""The part `speaker`."""

from audio_nodes.speaker.parameters import PARAMETERS
from duocade_parts.descriptor import SoundPart, lazy

DESCRIPTOR = SoundPart(
    name="speaker",
    node="audio_nodes.speaker.node:SpeakerNode",
    parameters=PARAMETERS,
    with_window=True,
    check=lazy("audio_nodes.speaker.checks:check"),
    play=lazy("audio_nodes.speaker.checks:play"),
)
