"""A recorded match, played again."""

from duocade_app.launching import describe
from launch import LaunchDescription


def generate_launch_description() -> LaunchDescription:
    return describe("replay")
