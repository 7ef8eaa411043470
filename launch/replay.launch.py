"""A recorded match, played again."""

from duocade_app.graph.launch_description import describe
from launch import LaunchDescription


def generate_launch_description() -> LaunchDescription:
    return describe("replay")
