# ruff: noqa
from input_nodes.links.emulator.ports import PtyPorts as Bench
