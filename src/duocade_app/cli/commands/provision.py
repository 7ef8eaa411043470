"""`duocade provision`: shows what a Pi needs for a cabinet, and sets that up when asked."""

import argparse
import getpass
import os
import re
import sys
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

from display_nodes.web import parameters as web
from duocade_app.cli.provision.card import Account, Card
from duocade_app.cli.provision.installation import find_installation, named_installation
from duocade_app.cli.provision.readiness import still_missing
from duocade_app.cli.provision.system import BOOT, Setup
from duocade_app.graph.config import find_config
from duocade_app.graph.plan import BOARD
from duocade_app.graph.request import LaunchRequest, make_plan
from duocade_app.graph.wiring import check_wiring
from duocade_kit import BadInput
from duocade_kit.errors import quoted

_FIRST_OPEN_PORT = 1024  # lower ones need root


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--config",
        metavar="FILE",
        type=Path,
        required=True,
        help="a config file, or a name from `duocade config`",
    )
    add("--board", metavar="|".join(BOARD.choices), default="", help=BOARD.about)
    add("--apply", action="store_true", help="make the changes, keeping a copy of each file")
    add(
        "--root", metavar="DIR", type=Path, default=Path("/"), help="the system to set up, if not /"
    )
    add("--user", metavar="NAME", help="who runs the cabinet; by default you, even under sudo")
    add = parser.add_mutually_exclusive_group().add_argument
    add("--command", metavar="FILE", help="the duocade that pip installed, as the Pi will see it")
    add("--setup", metavar="FILE", help="or a colcon workspace's install/setup.bash, likewise")


def run(arguments: argparse.Namespace) -> int:
    plan = make_plan(
        LaunchRequest(config=arguments.config, profile="hardware", board=arguments.board)
    )
    check_wiring(plan)
    if not arguments.root.is_dir():
        raise BadInput(f"--root: there is no folder {arguments.root}")
    card = Card(arguments.root)
    name = arguments.user or os.environ.get("SUDO_USER") or getpass.getuser()
    if not re.fullmatch(r"\w[\w.-]*", name, re.ASCII):
        raise BadInput(f"{quoted(name)} cannot be a user's name; give one with --user")
    for option, path in {"--command": arguments.command, "--setup": arguments.setup}.items():
        if path and not (path.startswith("/") and path.isprintable()):
            raise BadInput(f"{option} needs an absolute path, not {quoted(path)}")
    umask = os.umask(0o022)  # the cabinet's user must be able to read what root writes
    try:
        user = card.account(name) or Account(name, -1, -1, PurePosixPath("/home", name))
        named = named_installation(card, arguments.command, arguments.setup)
        installation = named or find_installation(card, user)
        setup = Setup(plan, find_config(arguments.config), card, user, installation)
        return _carry_out(setup, apply=arguments.apply)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise BadInput(f"{error.filename}: {error.strerror}") from None
    finally:
        os.umask(umask)


def _carry_out(setup: Setup, *, apply: bool) -> int:
    """Print each change, and perhaps make it. Return 1 if that leaves the cabinet not ready."""
    changes, obstacles = setup.changes(), list(_obstacles(setup))
    if apply and changes and obstacles:
        raise BadInput(f"{obstacles[0]}. Nothing was changed")
    for change in changes:
        print(change.describe(), flush=True)
        if apply:
            change.apply()
    missing = list(still_missing(setup))
    if changes and not apply:
        print("\nNothing was changed. To make these changes, add --apply.")
        print(*(f"But first: {obstacle}.\n" for obstacle in obstacles[:1]), sep="", end="")
    elif not missing:
        print(
            "Done. Restart the Pi, and the cabinet starts." if changes else "All is set up already."
        )
    else:
        print("The changes are made." if changes else "There is nothing to change.")
    print(*(f"The cabinet is not ready: {reason}.\n" for reason in missing), sep="", end="")
    return 1 if apply and missing else 0


def _obstacles(setup: Setup) -> Iterator[str]:
    """Yield each reason why the changes cannot be made."""
    card, user = setup.card, setup.user
    for name in setup.boot_files:
        if not (file := card.find(name)).is_file():
            yield f"there is no {file}; run this on the Pi, or give its --root"
    if not card.account(user.name):
        yield f"{card.find('etc/passwd')} has no user {user.name}; name one with --user"
    if user.uid == 0:
        yield "the cabinet must not run as root; name another user with --user"
    listen = setup.plan.settings.get("web", {}).get(web.LISTEN.name)
    if listen and 0 < web.split_address(listen)[1] < _FIRST_OPEN_PORT:
        yield f"only root can serve the page at {listen}; choose a port such as 8080"
    for folder in map(card.find, (BOOT, "etc")):
        if not os.access(folder, os.W_OK):
            yield f"{folder} cannot be written; run this as root: sudo {sys.argv[0]} provision ..."
