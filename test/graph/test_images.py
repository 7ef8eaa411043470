"""Pictures are serialised by hand, so rclpy must read the same from the bytes."""

import random
from dataclasses import replace

import pytest
from rclpy.serialization import deserialize_message, serialize_message
from sensor_msgs.msg import Image

from duocade_bus.ros_types import fill
from duocade_engine.messages.header import decode_time
from duocade_engine.messages.screens import LCD_CODEC, MATRIX_CODEC, ImageCodec
from duocade_engine.system.clocks import wall_us

EVERY_PADDING = [ImageCodec("n" * a, 4, 2, "e" * b, 1) for a in range(4) for b in range(4)]


def pixels_for(codec):
    return random.Random(1).randbytes(codec.width * codec.height * codec.channels)


@pytest.mark.parametrize("codec", [MATRIX_CODEC, LCD_CODEC, *EVERY_PADDING])
def test_rclpy_reads_the_message_that_it_would_have_written(codec):
    pixels, before_us = pixels_for(codec), wall_us()
    data = codec.serialize(pixels)
    read, wanted = deserialize_message(data, Image), fill(Image(), codec.encode(pixels))
    assert before_us <= decode_time(read.header.stamp) <= wall_us()
    wanted.header.stamp = read.header.stamp
    assert read == wanted
    assert len(data) == len(serialize_message(wanted))
    assert codec.pixels_in(data) == pixels


def test_any_other_picture_is_left_to_rclpy():
    data = LCD_CODEC.serialize(pixels := pixels_for(LCD_CODEC))
    turned = replace(LCD_CODEC, width=LCD_CODEC.height, height=LCD_CODEC.width).serialize(pixels)
    big_endian = b"\0\0" + data[2:]
    for other in (turned, big_endian, data[:-1], data + b"\0", b""):
        assert LCD_CODEC.pixels_in(other) is None
