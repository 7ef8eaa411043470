"""Converts messages to CDR bytes and back, using only the `.msg` files."""

from functools import cache
from typing import Any, TypeVar

import numpy as np
from rosbags.interfaces import Nodetype
from rosbags.serde import SerdeError
from rosbags.typesys import Stores, get_types_from_msg, get_typestore
from rosbags.typesys.store import Typestore

from duocade_engine.storage.bags.topics import BagTopic
from duocade_engine.system.folders import share_folder

T = TypeVar("T")

# Those of ROS's own messages that our bags hold. To load the library's whole set takes 50 ms.
STANDARD = {
    "builtin_interfaces/msg/Time": ("int32 sec", "uint32 nanosec"),
    "std_msgs/msg/Bool": ("bool data",),
    "std_msgs/msg/String": ("string data",),
    "std_msgs/msg/Header": ("builtin_interfaces/Time stamp", "string frame_id"),
    "sensor_msgs/msg/Joy": ("std_msgs/Header header", "float32[] axes", "int32[] buttons"),
    "sensor_msgs/msg/Image": (
        "std_msgs/Header header", "uint32 height", "uint32 width", "string encoding",
        "uint8 is_bigendian", "uint32 step", "uint8[] data",
    ),
}  # fmt: skip


@cache
def types(kind: str) -> Typestore:
    """Return a message's types. A bag's own definitions are never used: they would become code."""
    store = get_typestore(Stores.EMPTY)
    store.register(_definitions(kind))
    return store


@cache
def _definitions(kind: str) -> dict[str, Any]:
    """Return the definition of a message, and of each message inside it."""
    file = share_folder() / f"{kind.removeprefix('duocade/')}.msg"
    text = "\n".join(STANDARD[kind]) if kind in STANDARD else file.read_text("utf-8")
    found: dict[str, Any] = get_types_from_msg(text, kind)
    for _, (node, detail) in found[kind][1]:
        node, detail = (node, detail) if node in (Nodetype.BASE, Nodetype.NAME) else detail[0]
        if node == Nodetype.NAME:
            found |= _definitions(detail)
    return found


def serialize(topic: BagTopic[T], value: T) -> bytes:
    store = types(topic.type)
    return bytes(store.serialize_cdr(_build(store, topic.type, topic.encode(value)), topic.type))


def deserialize(topic: BagTopic[T], data: bytes) -> T:
    """Return a message's value. A malformed one raises `ValueError` or `BadInput`."""
    try:
        message = types(topic.type).deserialize_cdr(data, topic.type)
    except (SerdeError, IndexError):
        raise ValueError(f"it is damaged, or has a newer format than our {topic.type}") from None
    return topic.decode(message)


def may_have_text(data: bytes, text: str) -> bool:
    """Return whether a field of a message may be this text. It is far quicker than decoding."""
    field = text.encode() + b"\0"
    return len(field).to_bytes(4, "little") + field in data


def _build(store: Typestore, kind: str, fields: dict[str, Any]) -> Any:
    forms = store.fielddefs[kind][1]
    values = {name: _value(store, form, fields.get(name)) for name, form in forms}
    return store.types[kind](**values)


def _value(store: Typestore, form: Any, value: Any) -> Any:
    node, detail = form
    if node == Nodetype.NAME:
        return _build(store, detail, value)
    if node == Nodetype.BASE:
        return ("" if detail[0] == "string" else 0) if value is None else value
    (item_node, item), _ = detail
    if item_node != Nodetype.NAME:
        return value if item[0] == "string" else np.asarray(value, item[0])
    make, plain = store.types[item], _plain_fields(item)  # as a journal's many events are
    return [make(**each) if each.keys() == plain else _build(store, item, each) for each in value]


@cache
def _plain_fields(kind: str) -> set[str] | None:
    """Return a message's field names if each holds one number or text, or else None."""
    forms = dict(_definitions(kind)[kind][1])
    return set(forms) if all(node == Nodetype.BASE for node, _ in forms.values()) else None
