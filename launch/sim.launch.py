"""A whole cabinet in a window: ros2 launch duocade sim.launch.py game:=space_invaders"""

from duocade_app.launching import describe
from launch import LaunchDescription


def generate_launch_description() -> LaunchDescription:
    return describe()
