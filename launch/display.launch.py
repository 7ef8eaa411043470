"""The display board: the game, every output, and their end of the link."""

from duocade_app.graph.launch_description import describe
from launch import LaunchDescription


def generate_launch_description() -> LaunchDescription:
    return describe("display")
