#!/bin/sh
# Stop `make setup` early, with the remedy, where the wheel cannot be built.
stop() {
    printf 'make setup: %s\n' "$@" >&2
    exit 2
}
APT_ROUTE='Install ROS 2 Jazzy from apt and build with colcon instead: see docs/install.md.'

[ "$(uname -sm)" = "Linux x86_64" ] ||
    stop "the ROS wheels are for x86-64 Linux, and this is $(uname -sm)." "$APT_ROUTE"
"$PYTHON" -c 'import sys; sys.exit(not (3, 10) <= sys.version_info[:2] <= (3, 14))' ||
    stop "the ROS wheels are for Python 3.10 to 3.14. Name one: make PYTHON=python3.12" "$APT_ROUTE"
command -v c++ >/dev/null && "$PYTHON" -c '
import ensurepip, pathlib, sys, sysconfig
sys.exit(not pathlib.Path(sysconfig.get_path("include"), "Python.h").exists())' 2>/dev/null ||
    stop "building the messages takes a C++ compiler, and Python with its headers and venv." \
        "On Debian or Ubuntu: sudo apt install build-essential python3-dev python3-venv"
