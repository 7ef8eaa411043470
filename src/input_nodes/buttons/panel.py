# ruff: noqa
from input_nodes.buttons.debouncer import Debouncer as Panel
