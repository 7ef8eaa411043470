"""A bag's `metadata.yaml`, in rosbag2's version 8, which Humble and later releases read."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

import yaml

from duocade_engine.storage.bags.cdr import types
from duocade_engine.storage.bags.message import Channel
from duocade_engine.storage.bags.topics import BagTopic

_FOR_EVER = {"sec": 9223372036, "nsec": 854775807}  # RMW_DURATION_INFINITE
# Version 9 names the policies. Version 8 has their numbers in rmw, which are the places here.
_POLICIES = {
    "history": ("system_default", "keep_last", "keep_all", "unknown"),
    "reliability": ("system_default", "reliable", "best_effort", "unknown", "best_available"),
    "durability": ("system_default", "transient_local", "volatile", "unknown", "best_available"),
    "liveliness": (
        "system_default", "automatic", "manual_by_node", "manual_by_topic", "unknown",
        "best_available",
    ),
}  # fmt: skip
_NAMED_POLICY = re.compile(rf"\b({'|'.join(_POLICIES)}): *[\"']?([a-z_]+)[\"']?")
# libyaml is ten times as quick, and this runs as each match ends.
_DUMPER = getattr(yaml, "CSafeDumper", yaml.SafeDumper)


@dataclass(frozen=True)
class Description:
    """A channel's message definition, and the quality of service to play it back with."""

    definition: str = ""
    encoding: str = "ros2msg"
    type_hash: str = ""
    qos: str = ""  # the profiles that were offered, in YAML


@cache
def describe(topic: BagTopic[Any]) -> Description:
    profile = {
        "history": "keep_last",
        "depth": topic.depth,
        "reliability": "reliable",
        "durability": "transient_local" if topic.latched else "volatile",
        "deadline": dict(_FOR_EVER),
        "lifespan": dict(_FOR_EVER),
        "liveliness": "automatic",
        "liveliness_lease_duration": dict(_FOR_EVER),
        "avoid_ros_namespace_conventions": False,
    }
    store = types(topic.type)
    definition, _ = store.generate_msgdef(topic.type, ros_version=2)
    qos = numbered_qos(as_yaml([profile]))
    return Description(definition, "ros2msg", store.hash_rihs01(topic.type), qos)


def numbered_qos(qos: str) -> str:
    """Return QoS profiles of metadata version 8 or 9 in the form of version 8."""

    def number(found: re.Match[str]) -> str:
        names = _POLICIES[found[1]]
        return f"{found[1]}: {names.index(found[2] if found[2] in names else 'unknown')}"

    return "" if qos.strip() == "[]" else _NAMED_POLICY.sub(number, qos).strip()


def bag_information(
    file: str,
    channels: Mapping[Channel, Description],
    counts: Mapping[Channel, int],
    first_ns: int,
    last_ns: int,
) -> dict[str, Any]:
    def span() -> dict[str, Any]:
        return {
            "duration": {"nanoseconds": last_ns - first_ns},
            "starting_time": {"nanoseconds_since_epoch": first_ns},
            "message_count": sum(counts.values()),
        }

    listed = [
        {
            "topic_metadata": {
                "name": channel.topic,
                "type": channel.type,
                "serialization_format": "cdr",
                "offered_qos_profiles": described.qos,
                "type_description_hash": described.type_hash,
            },
            "message_count": counts.get(channel, 0),
        }
        for channel, described in channels.items()
    ]
    return {
        "version": 8,
        "storage_identifier": "mcap",
        **span(),
        "topics_with_message_count": listed,
        "compression_format": "",
        "compression_mode": "",
        "relative_file_paths": [file],
        "files": [{"path": file, **span()}],
        "custom_data": {},
        "ros_distro": "jazzy",
    }


def as_yaml(value: object) -> str:
    return yaml.dump(value, Dumper=_DUMPER, sort_keys=False)
