"""The adc node's parameters."""

from duocade_bus.parameters import PROFILE

PARAMETERS = (PROFILE,)
