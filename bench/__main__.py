"""Runs the benchmarks, or those named: `python bench speed`. It fails on a missed goal."""

import importlib
import os
import signal
import sys
import tempfile

BENCHMARKS = ("speed", "bags")


def main() -> int:
    missed = 0
    with tempfile.TemporaryDirectory() as home:
        os.environ |= {"XDG_DATA_HOME": home, "XDG_CONFIG_HOME": home, "ROS_LOG_DIR": home}
        for name in sys.argv[1:] or BENCHMARKS:
            for row in importlib.import_module(name).rows():
                print(row, flush=True)
                missed += not row.met
                signal.signal(signal.SIGINT, signal.default_int_handler)
    print(f"{missed} goals missed" if missed else "every goal is met")
    return 1 if missed else 0


sys.exit(main())
