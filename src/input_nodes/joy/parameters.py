"""The joy node's parameters. They are declared with the mapping, which bags need too."""

from duocade_engine.live.joy import AXIS_INDEX, BUTTON_INDEX, DIAL_SWEEP, LAYOUT

PARAMETERS = (LAYOUT, *BUTTON_INDEX.values(), *AXIS_INDEX.values(), DIAL_SWEEP)
