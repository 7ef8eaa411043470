"""Every link. A new one needs its own folder, and its name here."""

import pkgutil

from input_nodes.links.link import Link

_FOLDERS = ("xbee", "serial")

LINKS: dict[str, Link] = {
    name: pkgutil.resolve_name(f"input_nodes.links.{name}.link:LINK") for name in _FOLDERS
}
