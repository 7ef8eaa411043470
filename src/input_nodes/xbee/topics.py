# ruff: noqa
from input_nodes.links.topics import CONTROLLER_LINK_STATUS as CONTROLLER_LINK_STATUS
from input_nodes.links.topics import in_range_topic, plugged_topics

IN_RANGE, PLUGGED = in_range_topic("xbee"), plugged_topics("xbee")
