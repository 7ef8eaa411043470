#!/bin/sh
# Stop `make setup` early, with the remedy, where the ROS messages cannot be compiled.
command -v c++ >/dev/null && "$PYTHON" -c '
import ensurepip, pathlib, sys, sysconfig
sys.exit(not pathlib.Path(sysconfig.get_path("include"), "Python.h").exists())' 2>/dev/null && exit
printf 'make setup: %s\n' \
    "building the messages takes a C++ compiler, and Python with its headers and venv." \
    "On Debian or Ubuntu: sudo apt install build-essential python3-dev python3-venv" \
    "Or play with no graph, which needs no compiler: make ROS=none play" >&2
exit 2
