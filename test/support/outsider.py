"""A controller as a student would write it: plain rclpy, and only the public topics.

It plays Space Invaders through `joy`, and exits 0 once the score on the LCD has changed.
"""

import rclpy
from rclpy.qos import qos_profile_sensor_data
from sensor_msgs.msg import Image, Joy

rclpy.init()
node = rclpy.create_node("outsider")
joy = node.create_publisher(Joy, "joy", qos_profile_sensor_data)
frames = []
node.create_subscription(Image, "display/lcd", frames.append, 10)
beats = iter(range(10**6))


def play():
    beat = next(beats)
    joy.publish(Joy(axes=[1.0 if beat % 40 < 20 else -1.0, 0.0], buttons=[beat % 4 // 2]))


def score(frame):
    return b"".join(bytes(frame.data[y * 128 : y * 128 + 24]) for y in range(8))


node.create_timer(0.05, play)
# One picture is the start screen's, one is 0000, and any more are points.
while len({score(frame) for frame in frames}) < 4:
    rclpy.spin_once(node)
print(frames[-1].width, frames[-1].height, frames[-1].encoding)
