# ruff: noqa
from input_nodes.links.xbee.doctor import check_radios as check_radios
from input_nodes.links.xbee.doctor import set_up_radios as set_up_radios
