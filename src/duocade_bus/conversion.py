"""Converts a topic's plain values to the bytes of its messages, and back."""

import threading
from functools import cached_property
from typing import Any, Generic, TypeVar

from rclpy.serialization import deserialize_message, serialize_message

from duocade_bus.ros_types import fill, message_class
from duocade_bus.topics import Topic
from duocade_engine.messages.screens import ImageCodec

T = TypeVar("T")


class Conversion(Generic[T]):
    """Converts by way of rclpy's message classes."""

    def __init__(self, topic: Topic[T]) -> None:
        self.kind = message_class(topic.type)
        self._topic, self._in_use = topic, threading.Lock()

    def serialize(self, value: T) -> bytes:
        with self._in_use:
            data: bytes = serialize_message(fill(self._message, self._topic.encode(value)))
        return data

    def deserialize(self, data: bytes) -> T:
        """Raise `BadInput`, `ValueError` or `RuntimeError` if the message is malformed."""
        return self._topic.decode(deserialize_message(data, self.kind))

    @cached_property
    def _message(self) -> Any:
        """Making a message costs more than sending it, so this one is filled again and again."""
        return self.kind()


class ImageConversion(Conversion[bytes]):
    """Works on the bytes themselves. Only a picture in some other layout is left to rclpy."""

    def __init__(self, topic: Topic[bytes], codec: ImageCodec) -> None:
        super().__init__(topic)
        self._codec = codec

    def serialize(self, value: bytes) -> bytes:
        return self._codec.serialize(value)

    def deserialize(self, data: bytes) -> bytes:
        return self._codec.pixels_in(data) or super().deserialize(data)


def conversion_for(topic: Topic[Any]) -> Conversion[Any]:
    return ImageConversion(topic, topic.image) if topic.image else Conversion(topic)
