"""The topics that only the radio's nodes publish or obey."""

from dataclasses import replace

from duocade_engine.topics import EVENTS, LINK_STATUS, MUTE, Topic


def _switch(name: str) -> Topic[bool]:
    return replace(MUTE, name=f"emulated/xbee/{name}", qos=EVENTS)


CONTROLLER_LINK_STATUS = replace(LINK_STATUS, name=f"controller/{LINK_STATUS.name}")

IN_RANGE = _switch("in_range")
PLUGGED = {board: _switch(f"{board}/plugged") for board in ("controller", "display")}
