"""Rewrites what a crash left of a bag as a whole one."""

from dataclasses import replace
from pathlib import Path

import yaml

from duocade_engine.bags.message import Channel
from duocade_engine.bags.metadata import Description
from duocade_engine.bags.reader import BagReader, in_bag
from duocade_engine.bags.writer import BagWriter, remove_bag
from duocade_kit import BadInput


def repair_bag(path: Path, folder: Path) -> int:
    """Copy every whole message to a new bag in `folder`, and give their number."""
    with in_bag(path):
        reader = BagReader(path)
        count = sum(1 for _ in reader.messages())
        if not count:
            raise BadInput("the bag has no whole message, so there is nothing to save")
        channels = {each: _checked(each, described) for each, described in reader.channels.items()}
    bag = BagWriter(folder / f"{folder.name}_0.mcap", channels)
    with in_bag(folder):
        try:
            bag.open(reader.messages())
            bag.close()
        except OSError:
            bag.abandon()
            remove_bag(bag.file)
            raise
    return count


def _checked(channel: Channel, described: Description) -> Description:
    try:
        profiles = yaml.safe_load(described.qos[:100_000]) or []
    except (yaml.YAMLError, RecursionError):
        raise BadInput(f"the quality of service of {channel.topic!r} is damaged") from None
    return described if profiles else replace(described, qos="[]")
