"""A whole cabinet of real parts, on one board."""

from duocade_app.graph.launch_description import describe
from launch import LaunchDescription


def generate_launch_description() -> LaunchDescription:
    return describe("hardware")
