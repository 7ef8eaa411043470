"""The real `ros2` command."""

import shutil
import sys

ROS2 = shutil.which("ros2")  # run it with our Python: its own may lack our messages


def ros2_launch(start, *words):
    return start(sys.executable, "-u", ROS2, "launch", *words)
