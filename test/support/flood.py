"""Sends 30,000 input messages at 10,000 a second, many of them nonsense, to a test's own graph."""

import math
import time

import rclpy
from duocade.msg import Axes, Buttons
from sensor_msgs.msg import Image, Joy

from duocade_bus.network import stay_on_loopback

stay_on_loopback()
rclpy.init()
node = rclpy.create_node("flood")


def stamped(message, second):
    message.header.stamp.sec = second
    return message


MESSAGES = [
    ("input/buttons", Buttons(pressed=["p1_b"])),
    ("input/buttons", stamped(Buttons(), 2**31 - 1)),
    ("input/buttons", stamped(Buttons(pressed=["p2_b"]), -5)),
    ("input/axes", Axes(dial=100)),
    ("input/axes", stamped(Axes(dial=4000), 1)),
    ("input/axes", Axes(dial=-9)),
    ("joy", Joy(axes=[math.nan, math.inf])),
    ("joy", Joy(axes=[0.5] * 99, buttons=[])),
    ("joy", Joy(axes=[], buttons=[0, 7])),
    ("display/lcd", Image(width=128, height=64, encoding="mono8")),
]
publishers = {
    topic: node.create_publisher(type(each), topic, 10) for topic, each in dict(MESSAGES).items()
}
while not all(
    publisher.get_subscription_count() for t, publisher in publishers.items() if t != "display/lcd"
):
    time.sleep(0.01)

began = time.monotonic()
for number in range(30_000):
    topic, message = MESSAGES[number % len(MESSAGES)]
    publishers[topic].publish(message)
    if number % 100 == 0:
        time.sleep(max(began + number / 10_000 - time.monotonic(), 0))
