"""A provisioned cabinet, started by systemd. The tests share one start, in this order.

The "SD card" is the guest's own files under a layer in memory. Its systemd runs in namespaces of
its own. With `ros2` it starts a workspace, and without it the command that pip installed.
"""

import os
import shutil
import subprocess
import sys
import sysconfig
import threading
from contextlib import suppress
from pathlib import Path
from types import SimpleNamespace

import devices
import psutil
import pytest
from devices import PATIENCE_SECONDS, hold, wait_until

from duocade_bus import topics
from duocade_bus.testing import Player
from duocade_engine.storage.scores.score import Score
from duocade_engine.storage.scores.store import ScoreStore
from support.cabinets import ROOT, shipped
from support.processes import DUOCADE

CARD = Path("/run/card")
UNITS, HOME = CARD / "etc/systemd/system", CARD / "home/ann"
DATA = ".local/share/duocade"
ANN, NOBODY = 4321, 65534
P1_GREEN, P2_GREEN = 2, 19
BOOT = f"""set -e
mount --make-rprivate /; cd {CARD}
mount --rbind /dev dev; mount -t sysfs sysfs sys; mount -t proc proc proc
mount -t cgroup2 cgroup2 sys/fs/cgroup; mount -t tmpfs tmpfs tmp
mount -t tmpfs -o mode=755 tmpfs run; pivot_root . mnt; umount -l /mnt
exec env -i container=other /lib/systemd/systemd --unit=multi-user.target --show-status=no"""
# Only the devices that the parts use, since the processor is emulated.
TRIGGER = """[Service]\nExecStart=
ExecStart=udevadm trigger --action=add --settle -s spidev -s gpio -s sound\n"""


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


def make_card():
    """Make a system that starts only udev and the journal, and whose cabinet has run as root."""
    for folder in ("card", "upper", "work"):
        Path("/run", folder).mkdir()
    layers = "lowerdir=/,upperdir=/run/upper,workdir=/run/work"
    subprocess.run(["mount", "-t", "overlay", "-o", layers, "card", CARD], check=True)
    vendor = CARD / "lib/systemd"
    for folder in (UNITS, vendor / "system-generators", *vendor.glob("system/*.target.wants")):
        shutil.rmtree(folder)
    write(UNITS / "systemd-udev-trigger.service.d/few.conf", TRIGGER)
    wanted = "systemd-journald.service systemd-udevd.service systemd-udev-trigger.service"
    write(UNITS / "sysinit.target.d/few.conf", f"[Unit]\nWants={wanted}\n")
    write(CARD / "etc/systemd/system.conf", f"[Manager]\nDefaultTimeoutStartSec={PATIENCE_SECONDS}")
    for name in ("config.txt", "cmdline.txt"):
        write(CARD / "boot/firmware" / name, "\n")
    Path("/dev/gpiomem").touch()

    user = f'u ann {ANN} "" /home/ann /bin/bash'
    subprocess.run(["systemd-sysusers", f"--root={CARD}", "--inline", user], check=True)
    for folder in (*ROOT.parents, *Path(sys.base_prefix).parents):  # so that Ann can run Python
        (CARD / folder.relative_to("/")).chmod(0o755)
    write(HOME / "duocade_ws/install/setup.bash", os.environ["WORKSPACE_SETUP"])
    in_workspace = HOME / "duocade_ws/venv/lib/python3/site-packages"
    by_pip = CARD / sysconfig.get_path("purelib").lstrip("/")
    library = (in_workspace if os.environ["HAS_ROS2"] else by_pip) / "rgbmatrix"
    shutil.copytree(Path(__file__).with_name("rgbmatrix"), library)
    subprocess.run(["chown", "-R", f"{ANN}:{ANN}", HOME], check=True)

    (UNITS / "multi-user.target.wants").mkdir()
    (UNITS / "multi-user.target.wants/duocade@root.service").symlink_to("../duocade@.service")
    old = Score(match_id="old", game="colors", points=7)
    ScoreStore(CARD / "root" / DATA / "scores.sqlite3").add([old])


def provision():
    """Provision the shipped `all_five` with the page, a short match, and low rates."""
    config = shipped("all_five").read_text()
    config = config.replace("game: menu", "game: colors\n    options: [rounds=1]")
    config = config.replace("chip: mcp3208", "chip: mcp3208\n    rate: 10\n    samples: 1")
    config = config.replace("volume: 70", "buffer: 8192")
    write(Path("/run/config.yaml"), f"{config}web: {{ros__parameters: {{listen: '8080'}}}}\n")
    words = ("--root", CARD, "--user", "ann", "--config", "/run/config.yaml", "--apply")
    installed = () if os.environ["HAS_ROS2"] else ("--command", DUOCADE)
    done = subprocess.run(
        [DUOCADE, "provision", *words, *installed], capture_output=True, text=True
    )
    # This guest is no Pi, so there may be something that `provision` misses.
    assert done.returncode == ("is not ready" in done.stdout), done.stdout + done.stderr


def status_of(task):
    lines = (line.partition(":") for line in (task / "status").read_text().splitlines())
    return {name: value.split() for name, _, value in lines}


def is_privileged(status):
    ids = [*status["Uid"], *status["Gid"], *status["Groups"]]
    return "0" in ids or any(int(status[name][0], 16) for name in ("CapPrm", "CapEff", "CapAmb"))


def processes():
    """Yield the unit and the folder in /proc of each process that a unit of Duocade's has run."""
    for process in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            unit = (process / "cgroup").read_text().strip().rpartition("/")[2]
            # Until it has set a process up and started the unit's command, that is still systemd.
            if unit.startswith("duocade") and "systemd" not in (process / "exe").readlink().name:
                yield unit, process


def watch(seen, done):
    while not done.wait(0.5):
        for unit, process in processes():
            with suppress(OSError):
                seen.add((unit.partition("@")[0], is_privileged(status_of(process))))


@pytest.fixture(scope="module")
def pi():
    make_card()
    provision()
    devices.plug_sound_card(True)
    it, done = SimpleNamespace(seen=set()), threading.Event()
    threading.Thread(target=watch, args=(it.seen, done), daemon=True).start()
    boot = subprocess.Popen(["unshare", "--mount", "--pid", "--kill-child", "sh", "-c", BOOT])
    [systemd] = wait_until(psutil.Process(boot.pid).children)
    enter = ("nsenter", "--all", "--root", "--wd", "--target", str(systemd.pid))
    it.run = lambda *words, **options: subprocess.run([*enter, *words], **options)
    it.panel = Path(f"/proc/{systemd.pid}/root/run/duocade-matrix/panel")
    try:
        with Player() as it.player:
            it.buttons = it.player.record(topics.BUTTONS)
            wait_until(lambda: it.player.states or boot.poll() is not None)
            assert boot.poll() is None
            yield it
    finally:
        done.set()
        it.run("journalctl", "--no-pager", "-o", "cat", "-n", "150")
        boot.kill()


def test_the_panel_shows_the_game(pi):
    wait_until(pi.panel.exists)
    wait_until(lambda: any(shown := pi.panel.read_bytes()) and shown == pi.player.screen.matrix)


def test_the_users_nodes_have_the_parts_open_and_serve_the_page(pi):
    def opened():
        found = set()
        for _, process in processes():
            with suppress(OSError):
                found |= {file.readlink().name for file in (process / "fd").iterdir()}
        return found

    wait_until(lambda: {"spidev0.1", "gpiochip1", "pcmC0D0p"} <= opened())
    wait_until(lambda: any(each.laddr.port == 8080 for each in psutil.net_connections("tcp")))


def test_a_match_on_the_pins_joins_the_scores_that_root_had(pi):
    def reads(button, value):
        reports = (each.values for each in reversed(pi.buttons) if each.source == "buttons")
        return next(reports, {}).get(button, 0) == value

    asked = pi.player.wait_for(phase="playing", timeout=PATIENCE_SECONDS).tick
    wait_until(lambda: pi.buttons and pi.player.state.tick > asked + 5)
    for pin, button in ((P1_GREEN, "p1_a"), (P2_GREEN, "p2_a")):
        for down in (1, 0):
            hold(pin, down)
            wait_until(lambda button=button, down=down: reads(button, down))
    pi.player.wait_for(over=True, timeout=PATIENCE_SECONDS)
    store = ScoreStore(HOME / DATA / "scores.sqlite3")
    wait_until(lambda: [s.has_bag() for s in store.scores()] == [False, True, True])
    assert [score.points for score in store.scores()] == [7, 5, 5]
    assert (HOME / DATA).stat().st_mode & 0o777 == 0o700


def test_every_thread_is_the_users_or_nobodys_and_can_gain_nothing(pi):
    users = set()
    for unit, process in processes():
        for status in map(status_of, (process / "task").iterdir()):
            assert not is_privileged(status), (unit, status)
            assert status["NoNewPrivs"] == ["1"]
            users |= {(unit.partition("@")[0], int(uid)) for uid in status["Uid"]}
    assert users == {("duocade", ANN), ("duocade-matrix", NOBODY)}


def test_the_panel_service_has_no_network_and_no_code_that_the_user_can_change(pi):
    [process] = [each for unit, each in processes() if unit.startswith("duocade-matrix@")]
    assert (process / "ns/net").readlink() != Path("/proc/self/ns/net").readlink()
    assert not any((process / "root/home").iterdir())
    code = [CARD / "usr/local/lib/duocade", *CARD.glob("usr/local/lib/duocade/**/*")]
    assert {(path.stat().st_uid, path.stat().st_mode & 0o022) for path in code} == {(0, 0)}


def test_of_the_home_folder_the_cabinet_can_change_only_its_data(pi):
    process = next(each for unit, each in processes() if unit == "duocade@ann.service")
    for name, read_only in ((".", True), ("duocade_ws", True), (DATA, False)):
        flags = os.statvfs(process / "root/home/ann" / name).f_flag
        assert bool(flags & os.ST_RDONLY) == read_only


def test_a_stop_turns_the_panel_off_and_only_its_service_was_ever_privileged(pi):
    assert pi.run("systemctl", "stop", "duocade@ann.service").returncode == 0
    wait_until(lambda: not any(processes()))
    assert not any(pi.panel.read_bytes())
    log = pi.run("journalctl", "-u", "duocade@ann.service", capture_output=True).stdout
    assert b"[game]: ready" in log and b"Failed to create" not in log
    assert ("duocade", False) in pi.seen
    assert {unit for unit, privileged in pi.seen if privileged} == {"duocade-matrix"}
