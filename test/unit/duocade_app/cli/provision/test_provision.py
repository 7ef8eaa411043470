import os
import re
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest

from duocade_app.cli.main import parser_of
from duocade_app.cli.provision import installation
from duocade_app.cli.provision.card import Card
from duocade_engine.storage.scores.score import Score
from duocade_engine.storage.scores.store import ScoreStore
from support.cabinets import CABINETS, shipped, write_config
from support.command import command

# The settings that Ubuntu Server 24.04 for the Pi comes with, in their order.
STOCK_CONFIG = """[all] arm_64bit=1 kernel=vmlinuz cmdline=cmdline.txt
    initramfs~initrd.img~followkernel
    dtparam=audio=on dtparam=i2c_arm=on dtparam=spi=on disable_overscan=1 #hdmi_drive=2
    dtoverlay=vc4-kms-v3d disable_fw_kms_setup=1 enable_uart=1 camera_auto_detect=1
    display_auto_detect=1 dtoverlay=dwc2 [pi4] max_framebuffers=2 arm_boost=1
    [pi3+] dtoverlay=vc4-kms-v3d,cma-128 [pi02] dtoverlay=vc4-kms-v3d,cma-128
    [cm4] dtoverlay=dwc2,dr_mode=host [all]"""
STOCK_LINES = [word.replace("~", " ") for word in STOCK_CONFIG.split()]
# Its first images had the same settings, with the Pi 4's before the buses'.
FIRST_STOCK_CONFIG = """[all] kernel=vmlinuz cmdline=cmdline.txt initramfs~initrd.img~followkernel
    [pi4] max_framebuffers=2 arm_boost=1 [all] dtparam=audio=on dtparam=i2c_arm=on dtparam=spi=on
    disable_overscan=1 enable_uart=1 camera_auto_detect=1 display_auto_detect=1 arm_64bit=1
    dtoverlay=dwc2 dtoverlay=vc4-kms-v3d disable_fw_kms_setup=1 [pi3+] dtoverlay=vc4-kms-v3d,cma-128
    [pi02] dtoverlay=vc4-kms-v3d,cma-128 [all] [cm4] dtoverlay=dwc2,dr_mode=host [all]"""
STOCK_CMDLINE = (
    "console=serial0,115200 multipath=off dwc_otg.lpm_enable=0 console=tty1 root=LABEL=writable "
    "rootfstype=ext4 rootwait fixrtc\n"
)
# Raspberry Pi OS 13 leaves its buses off, and the UART's console on.
PI_OS_SETTINGS = """#dtparam=i2c_arm=on #dtparam=i2s=on #dtparam=spi=on dtparam=audio=on
    camera_auto_detect=1 display_auto_detect=1 auto_initramfs=1 dtoverlay=vc4-kms-v3d
    max_framebuffers=2 disable_fw_kms_setup=1 disable_overscan=1 arm_boost=1 [cm4] otg_mode=1
    [cm5] dtoverlay=dwc2,dr_mode=host [pi5] dtoverlay=nospi10 [all]"""
PI_OS_CONFIG = PI_OS_SETTINGS.split()
PI_OS_CMDLINE = "console=serial0,115200 console=tty1 root=PARTUUID=1-02 fsck.repair=yes rootwait\n"
VENV, APT = "opt/duocade", "usr/lib/python3/dist-packages"
PACKAGES = f"{VENV}/lib/python3.13/site-packages"
CONFIG, CMDLINE = "boot/firmware/config.txt", "boot/firmware/cmdline.txt"
WANTS = "etc/systemd/system/multi-user.target.wants"
SETUP = "home/ann/duocade_ws/install/setup.bash"
LIBRARY = "home/ann/duocade_ws/venv/lib/python3.12/site-packages/rgbmatrix"
PANEL_CODE, SOCKETS = "usr/local/lib/duocade", "etc/systemd/system/sockets.target.wants"
ROOTS_DATA, ANNS_DATA = "root/.local/share/duocade", "home/ann/.local/share/duocade"

pytestmark = pytest.mark.skipif(not shutil.which("systemd-sysusers"), reason="there is no systemd")


@pytest.fixture
def pi(tmp_path):
    files = {
        CONFIG: "\n".join(STOCK_LINES) + "\n",
        CMDLINE: STOCK_CMDLINE,
        "etc/passwd": "root:x:0:0::/root:/bin/bash\nann:x:1000:1000::/home/ann:/bin/bash\n",
        "etc/group": "root:x:0:\ndialout:x:20:ann\naudio:x:29:\ninput:x:104:\nann:x:1000:\n",
        "usr/lib/os-release": 'PRETTY_NAME="Ubuntu 24.04.1 LTS"\nID=ubuntu\nVERSION_ID="24.04"\n',
        SETUP: "",
        f"{LIBRARY}/__init__.py": "from .core import RGBMatrix\n",
        f"{LIBRARY}/core.so": "compiled",
        **{
            f"{APT}/{name}": ""
            for name in ("PIL/Image.py", "lgpio.py", "smbus2/a.py", "evdev/a.py")
        },
        **{f"{LIBRARY}/../{name}": "" for name in ("spidev.cp312.so", "luma/a.py", "RPLCD/a.py")},
    }
    return write_card(tmp_path / "pi", files, "python3.12")


@pytest.fixture
def pi_os(tmp_path):
    """Raspberry Pi OS Lite, with Duocade installed by pip as the manual says."""
    files = {
        CONFIG: "\n".join(PI_OS_CONFIG) + "\n",
        CMDLINE: PI_OS_CMDLINE,
        "etc/passwd": "root:x:0:0::/root:/bin/bash\nann:x:1000:1000::/home/ann:/bin/bash\n",
        "etc/group": "root:x:0:\ninput:x:996:ann\nspi:x:989:ann\ni2c:x:988:ann\ngpio:x:986:ann\n",
        "usr/lib/os-release": 'PRETTY_NAME="Debian GNU/Linux 13 (trixie)"\nID=debian\n',
        f"{VENV}/bin/duocade": "",
        f"{VENV}/pyvenv.cfg": "home = /usr/bin\ninclude-system-site-packages = true\n",
        f"{PACKAGES}/rgbmatrix/core.so": "compiled",
        **{f"{PACKAGES}/{name}/__init__.py": "" for name in ("evdev", "luma", "RPLCD")},
        **{f"{APT}/{name}": "" for name in ("PIL/a.py", "lgpio.py", "smbus2/a.py", "spidev.so")},
    }
    return write_card(tmp_path / "pi_os", files, "python3.13")


def write_card(root, files, python):
    for name, text in {**files, f"usr/bin/{python}": ""}.items():
        path = Path(os.path.normpath(root / name))
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
    (root / "etc/os-release").symlink_to("../usr/lib/os-release")
    (root / "usr/bin/python3").symlink_to(python)
    return root


def provision(pi, config, *words):
    return command("provision", "--root", pi, "--user", "ann", "--config", config, *words)


def contents(pi):
    files = (path for path in pi.rglob("*") if not path.is_dir())
    return {path: path.readlink() if path.is_symlink() else path.read_bytes() for path in files}


def new_lines(pi):
    return {*(pi / CONFIG).read_text().splitlines()} - {*STOCK_LINES}


def groups_of_ann(pi):
    lines = (pi / "etc/group").read_text().splitlines()
    return {line.partition(":")[0] for line in lines if line.endswith(":ann")}


def test_it_only_shows_the_changes_until_it_is_asked_to_apply_them(pi):
    before, outcome = contents(pi), provision(pi, shipped("all_five"))
    assert (outcome.status, contents(pi)) == (0, before)
    assert "  -dtparam=i2c_arm=on\n  +dtparam=i2c_arm=off\n" in outcome.out
    assert "Start duocade@ann.service at boot" in outcome.out


def test_all_five_gets_its_buses_core_sound_card_groups_and_unit(pi):
    assert provision(pi, shipped("all_five"), "--apply").status == 0
    assert new_lines(pi) == {"dtparam=i2c_arm=off"}
    assert (pi / CMDLINE).read_text() == STOCK_CMDLINE.replace("\n", " isolcpus=3\n")
    assert "options snd slots=snd_usb_audio" in (pi / "etc/modprobe.d/duocade.conf").read_text()
    assert groups_of_ann(pi) == {"dialout", "audio", "gpio", "spi"}
    rules = (pi / "etc/udev/rules.d/99-duocade.rules").read_text()
    assert 'SUBSYSTEM=="spidev", GROUP="spi", MODE="0660"' in rules
    assert (pi / "etc/duocade/config.yaml").read_bytes() == shipped("all_five").read_bytes()
    environment = (pi / "etc/duocade/environment").read_text()
    assert "\nDUOCADE_SETUP=/home/ann/duocade_ws/install/setup.bash\n" in environment
    assert [link.name for link in (pi / WANTS).iterdir()] == ["duocade@ann.service"]


@pytest.mark.parametrize("stock", [STOCK_CONFIG, FIRST_STOCK_CONFIG], ids=["later", "first"])
def test_a_stock_setting_is_changed_where_it_stands_and_none_is_repeated(pi, stock):
    text = "".join(f"{word.replace('~', ' ')}\n" for word in stock.split())
    (pi / CONFIG).write_text(text)
    assert provision(pi, shipped("all_five"), "--apply").status == 0
    assert (pi / CONFIG).read_text() == text.replace("i2c_arm=on", "i2c_arm=off")


@pytest.mark.parametrize("name", CABINETS)
def test_each_changed_file_has_a_copy_and_a_second_run_changes_nothing(pi, name):
    before = contents(pi)
    assert provision(pi, shipped(name), "--apply").status == 0
    after = contents(pi)
    changed = [path for path in before if after[path] != before[path]]
    assert changed
    assert all(after[path.with_name(f"{path.name}.1.bak")] == before[path] for path in changed)
    assert provision(pi, shipped(name), "--apply").out == "All is set up already.\n"
    assert contents(pi) == after


@pytest.mark.parametrize(
    ("parts", "nodes", "lines", "console"),
    [
        ("oled, mp3", {}, {"dtparam=uart0=on", "dtparam=i2c_arm_baudrate=400000"}, False),
        ("oled, text_lcd", {}, {"dtparam=i2c_arm_baudrate=100000"}, True),
        (
            "buttons, matrix",
            {"buttons": "pins.p1_a: 14, pins.p1_b: 9"},
            {"enable_uart=0", "dtparam=spi=off"},
            False,
        ),
        (
            "adc, text_lcd, seat_lamps",
            {"adc": "spi_bus: 1, chip_select: 1"},
            {"dtoverlay=spi1-2cs", "dtparam=i2c_arm_baudrate=100000"},
            True,
        ),
        ("matrix", {"matrix": "mapping: adafruit-hat-pwm"}, {"dtparam=audio=off"}, True),
    ],
)
def test_the_boot_settings_follow_the_wiring(pi, tmp_path, parts, nodes, lines, console):
    assert provision(pi, write_config(tmp_path, parts, **nodes), "--apply").status == 0
    assert new_lines(pi) - {""} == lines
    assert ("console=serial0" in (pi / CMDLINE).read_text()) == console


def test_another_cabinet_replaces_the_first_and_keeps_the_users_own_settings(pi):
    provision(pi, shipped("all_five"), "--apply", "--setup", "/opt/my ws/setup.bash")
    environment = pi / "etc/duocade/environment"
    environment.write_text(environment.read_text().replace("ID=0", "ID=7"))
    provision(pi, shipped("pump_it_up"), "--apply", "--board", "display")
    assert [link.name for link in (pi / WANTS).iterdir()] == ["duocade-display@ann.service"]
    assert not any((pi / SOCKETS).iterdir())
    assert "dtparam=i2c_arm=off" not in new_lines(pi)
    assert (pi / f"{CONFIG}.1.bak").read_text().splitlines() == STOCK_LINES
    lines = environment.read_text().splitlines()
    assert {"ROS_DOMAIN_ID=7", 'DUOCADE_SETUP="/opt/my ws/setup.bash"'} <= {*lines}


@pytest.mark.parametrize(
    ("stored", "after"),
    [
        (b"# caf\xe9\r\ndtparam=spi=off\r\n", b"# caf\xe9\r\ndtparam=spi=on\r\n"),
        (b"# old Mac\rdtparam=spi=off\r", b"# old Mac\ndtparam=spi=on\n"),
        (b"\xef\xbb\xbfdtparam=spi=off", b"dtparam=spi=on"),
        (b"dtparam=audio=on,spi=off # no\n", b"dtparam=audio=on,spi=on # no\n"),
        (b"#dtparam=spi=on\n", b"dtparam=spi=on\n#dtparam=spi=on\n"),
        (b"[pi5]\ndtparam=spi=off\n", b"dtparam=spi=on\n[pi5]\ndtparam=spi=on\n"),
        (b"[pi5]\n[all]\ndtparam=spi=off\n", b"[pi5]\n[all]\ndtparam=spi=on\n"),
        (b"dtoverlay=a\ndtparam=spi=on\n", b"dtparam=spi=on\ndtoverlay=a\ndtparam=spi=on\n"),
        (b"dtparam=spi_dma4=off\n", b"dtparam=spi=on\ndtparam=spi_dma4=off\n"),
    ],
)
def test_a_config_txt_as_people_save_it_keeps_all_else(pi, tmp_path, stored, after):
    (pi / CONFIG).write_bytes(stored)
    assert (
        provision(pi, write_config(tmp_path, "adc"), "--apply", "--board", "controller").status == 0
    )
    assert (pi / CONFIG).read_bytes() == after


@pytest.mark.parametrize(
    ("spoil", "words", "cause"),
    [
        (lambda pi: (pi / CMDLINE).unlink(), (), "run this on the Pi"),
        (lambda pi: (pi / CONFIG).write_text("[all]", "utf-16"), (), "is UTF-16"),
        (bool, ("--user", "bob"), "has no user bob"),
        (bool, ("--user", "root"), "must not run as root"),
        (lambda pi: (pi / "usr").chmod(0o777), (), "others can change it"),
        (bool, ("--user", "../x"), "cannot be a user's name"),
        (bool, ("--setup", "~/ws/setup.bash"), "an absolute path"),
        (bool, ("--command", "duocade"), "an absolute path"),
        (bool, ("--root", "absent"), "there is no folder"),
        (bool, ("--board", "left"), "unknown board"),
    ],
)
def test_what_cannot_be_set_up_is_refused_before_any_change(pi, spoil, words, cause):
    spoil(pi)
    before, outcome = contents(pi), provision(pi, shipped("all_five"), "--apply", *words)
    assert (outcome.status, contents(pi)) == (2, before)
    assert cause in outcome.err


def test_pins_that_clash_are_refused(pi, tmp_path):
    outcome = provision(pi, write_config(tmp_path, "buttons, matrix", buttons="pins.p1_a: 17"))
    assert (outcome.status, "GPIO17" in outcome.err) == (2, True)


def test_systemd_finds_no_fault_in_the_unit_for_pip(pi_os):
    provision(pi_os, "panel_and_gamepad", "--apply")
    assert verified(pi_os, "duocade@ann.service") == (0, "")


@pytest.mark.parametrize("board", ["both", "controller", "display"])
def test_systemd_finds_no_fault_in_the_unit(pi, board):
    provision(pi, shipped("all_five"), "--apply", "--board", board)
    [link] = (pi / WANTS).iterdir()
    unit = (pi / link.readlink().relative_to("/")).read_text()
    assert f" {'hardware' if board == 'both' else board}.launch.py " in unit
    others = ["duocade-matrix.socket", "duocade-matrix@1.service"] * (board != "controller")
    assert verified(pi, link.name, "duocade-data@ann.service", *others) == (0, "")


def verified(pi, *units):
    checked = subprocess.run(
        ["systemd-analyze", "verify", *units],
        env={**os.environ, "SYSTEMD_UNIT_PATH": f"{pi}/etc/systemd/system:"},
        capture_output=True,
        text=True,
    )
    return checked.returncode, checked.stderr


def test_root_runs_only_copies_that_are_outside_the_users_home(pi):
    assert "the cabinet starts" in provision(pi, shipped("all_five"), "--apply").out
    unit = (pi / "etc/systemd/system/duocade-matrix@.service").read_text()
    assert f"ExecStart=/usr/bin/python3 -B -E -s /{PANEL_CODE}/panel_service.py\n" in unit
    assert "Environment" not in unit
    assert (pi / PANEL_CODE / "rgbmatrix/core.so").read_text() == "compiled"
    assert not any(path.is_symlink() for path in (pi / PANEL_CODE).rglob("*"))
    assert [link.name for link in (pi / SOCKETS).iterdir()] == ["duocade-matrix.socket"]
    drop_in = (pi / "etc/systemd/system/duocade@ann.service.d/folders.conf").read_text()
    assert f'ReadWritePaths="-/{ANNS_DATA}"\n' in drop_in


def test_the_user_can_read_the_config_whatever_roots_umask_is(pi):
    umask = os.umask(0o077)
    try:
        provision(pi, shipped("all_five"), "--apply")
    finally:
        os.umask(umask)
    assert all(
        (pi / name).stat().st_mode & 4 for name in ("etc/duocade", "etc/duocade/config.yaml")
    )


def test_a_port_that_only_root_can_serve_is_refused(pi, tmp_path):
    outcome = provision(pi, write_config(tmp_path, "matrix", web="listen: '0.0.0.0:80'"), "--apply")
    assert (outcome.status, "such as 8080" in outcome.err) == (2, True)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda pi: (pi / SETUP).unlink(), "there is no /opt/duocade/bin/duocade"),
        (lambda pi: shutil.rmtree(pi / LIBRARY), "rgbmatrix is missing"),
        (lambda pi: (pi / "usr/lib/os-release").unlink(), "the system is unknown"),
        (
            lambda pi: (pi / "usr/lib/os-release").write_text("ID=debian\nPRETTY_NAME='Debian 12'"),
            "the system is Debian 12",
        ),
    ],
)
def test_a_card_that_cannot_start_is_never_said_to(pi, spoil, cause):
    spoil(pi)
    for words in ((), ("--apply",), ("--apply",)):
        outcome = provision(pi, shipped("all_five"), *words)
        out = outcome.out
        assert outcome.status == (1 if words else 0)
        assert cause in out
        assert "cabinet starts" not in out
        assert "All is set up" not in out


def started_with(card):
    """Run the enabled unit's command as systemd would, and return the words that it starts."""
    [link] = (card / WANTS).iterdir()
    unit = (card / link.readlink().relative_to("/")).read_text()
    [start] = re.findall("^ExecStart=(.*)", unit, re.M)
    lines = (card / "etc/duocade/environment").read_text().splitlines()
    variables = dict(shlex.split(line)[0].split("=", 1) for line in lines if re.match(r"\w", line))
    words = shlex.split(start.replace("$$", "$").replace("exec ", "printf %s, "))
    return subprocess.check_output(words, env=variables, text=True).split(",")[:-1]


def test_pip_provision_and_a_restart_make_a_cabinet_of_raspberry_pi_os(pi_os):
    outcome = provision(pi_os, "panel_and_gamepad", "--apply")
    assert outcome.out.endswith("Done. Restart the Pi, and the cabinet starts.\n")
    program, *words = started_with(pi_os)
    asked = parser_of(words[0]).parse(words[1:])
    assert (program, words[0]) == (f"/{VENV}/bin/duocade", "play")
    assert (asked.profile, asked.board) == ("hardware", "both")
    copy = pi_os / asked.config.relative_to("/")
    assert copy.read_bytes() == shipped("panel_and_gamepad").read_bytes()
    assert (pi_os / PANEL_CODE / "rgbmatrix/core.so").read_text() == "compiled"
    assert (pi_os / CONFIG).read_text().split() == PI_OS_CONFIG
    assert provision(pi_os, "panel_and_gamepad", "--apply").out == "All is set up already.\n"


@pytest.mark.parametrize("name", CABINETS)
def test_every_shipped_cabinet_is_ready_on_raspberry_pi_os(pi_os, name):
    assert "the cabinet starts" in provision(pi_os, name, "--apply").out


def test_raspberry_pi_os_gets_its_buses_before_any_overlay_and_the_i2c_module(pi_os, tmp_path):
    provision(pi_os, write_config(tmp_path, "adc, text_lcd, mp3"), "--apply")
    added = (pi_os / CONFIG).read_text().split()[: -len(PI_OS_CONFIG)]
    assert {"dtparam=spi=on", "dtparam=i2c_arm=on", "enable_uart=1"} <= {*added}
    assert (pi_os / CMDLINE).read_text() == PI_OS_CMDLINE.replace("console=serial0,115200 ", "")
    assert "\ni2c-dev\n" in (pi_os / "etc/modules-load.d/duocade.conf").read_text()


def test_the_kernels_arguments_are_found_where_a_newer_ubuntu_has_them(pi):
    stock = (pi / CONFIG).read_text()
    (pi / CONFIG).write_text(f"[all]\nos_prefix=current/\n[tryboot]\nos_prefix=new/\n{stock}")
    (pi / "boot/firmware/current").mkdir()
    cmdline = (pi / CMDLINE).rename(pi / "boot/firmware/current/cmdline.txt")
    assert provision(pi, "all_five", "--apply").status == 0
    assert cmdline.read_text().endswith(" isolcpus=3\n")
    assert not (pi / CMDLINE).exists()


def test_a_cabinet_moves_from_a_workspace_to_pip_and_stays_there(pi):
    provision(pi, "all_five", "--apply")
    provision(pi, "all_five", "--apply", "--command", "/opt/my env/bin/duocade")
    provision(pi, "colors", "--apply")
    assert "\nDUOCADE_SETUP" not in (pi / "etc/duocade/environment").read_text()
    assert started_with(pi)[0] == "/opt/my env/bin/duocade"


def test_on_the_pi_itself_the_unit_runs_the_command_that_was_typed(tmp_path, monkeypatch):
    (tmp_path / "link").symlink_to(tmp_path / "venv/bin/duocade")
    monkeypatch.setattr("sys.argv", [str(tmp_path / "link"), "provision"])
    monkeypatch.setattr(installation, "share_folder", lambda: tmp_path / "venv/share/duocade")
    monkeypatch.setattr(Card, "is_running", True)
    found = installation.find_installation(Card(tmp_path), None)
    assert (found.path, found.is_workspace) == (tmp_path / "venv/bin/duocade", False)


def isolate(pi):
    (pi / VENV / "pyvenv.cfg").write_text("include-system-site-packages = false\n")


@pytest.mark.parametrize(
    ("config", "spoil", "cause"),
    [
        ("panel_and_gamepad", lambda pi: shutil.rmtree(pi / PACKAGES / "evdev"), "[hardware]"),
        ("space_invaders", lambda pi: shutil.rmtree(pi / PACKAGES / "luma"), "luma is missing"),
        ("all_five", isolate, "--system-site-packages"),
        ("all_five", lambda pi: shutil.rmtree(pi / APT / "PIL"), "apt install python3-pil"),
        ("all_five", lambda pi: (pi / VENV).chmod(0o700), "ann may not open"),
        (
            "all_five",
            lambda pi: (pi / PACKAGES).parent.rename(pi / VENV / "lib/python3.14"),
            "built for python3.14, but the panel service runs python3.13",
        ),
    ],
)
def test_an_install_by_pip_that_cannot_start_is_never_said_to(pi_os, config, spoil, cause):
    spoil(pi_os)
    out = provision(pi_os, config, "--apply").out
    assert cause in out
    assert "cabinet starts" not in out


@pytest.mark.parametrize(("link", "needs_ros"), [("direct", True), ("serial", False)])
def test_two_pis_need_ros_but_a_pi_and_an_arduino_do_not(pi_os, tmp_path, link, needs_ros):
    config = write_config(tmp_path, "buttons, matrix", cabinet=f"parts: [matrix], link: {link}")
    out = provision(pi_os, config, "--apply", "--board", "display").out
    assert ("two boards" in out, "cabinet starts" in out) == (needs_ros, not needs_ros)
    assert started_with(pi_os)[4:6] == ["--board", "display"]


def test_a_panel_and_a_gamepad_need_no_library_for_pins(pi_os):
    isolate(pi_os)
    assert "the cabinet starts" in provision(pi_os, "panel_and_gamepad", "--apply").out


def play_as_root(pi):
    """Leave what a cabinet that ran as root left: its unit, a score, a bag and a saved value."""
    (pi / WANTS).mkdir(parents=True)
    (pi / WANTS / "duocade@root.service").symlink_to("/etc/systemd/system/duocade@.service")
    store_match(pi / ROOTS_DATA, "roots", 7)


def store_match(data, match_id, points):
    bag = data / "recordings" / match_id
    bag.mkdir(parents=True)
    (bag / "match.mcap").write_text(match_id)
    store = ScoreStore(data / "scores.sqlite3")
    store.add([Score(match_id=match_id, game="colors", points=points)])
    store.link_bag(match_id, bag)
    store.save("colors", match_id, str(points))


@pytest.mark.parametrize("ann_has_played", [False, True])
def test_a_cabinet_that_ran_as_root_keeps_its_scores_and_recordings(pi, ann_has_played):
    play_as_root(pi)
    wanted = {"roots": 7, **({"anns": 3} if ann_has_played else {})}
    if ann_has_played:
        store_match(pi / ANNS_DATA, "anns", 3)
    (pi / ROOTS_DATA / "songs").symlink_to("/media/songs")
    before = contents(pi / "root")
    for _ in range(2):  # the second time is as after a run that was interrupted at its last step
        assert provision(pi, shipped("all_five"), "--apply").status == 0
        assert [link.name for link in (pi / WANTS).iterdir()] == ["duocade@ann.service"]
        (pi / WANTS / "duocade@root.service").symlink_to("/etc/systemd/system/duocade@.service")
    data = pi / ANNS_DATA
    store = ScoreStore(data / "scores.sqlite3")
    assert sorted((s.match_id, s.points) for s in store.scores()) == sorted(wanted.items())
    assert store.saved() == {("colors", name): points for name, points in wanted.items()}
    for score in store.scores():
        assert (score.bag.parent.parent, (score.bag / "match.mcap").read_text()) == (
            data,
            score.match_id,
        )
    assert str((data / "songs").readlink()) == "/media/songs"
    assert (contents(pi / "root"), data.stat().st_mode & 0o777) == (before, 0o700)
    if os.geteuid() == 0 and not ann_has_played:
        assert {path.lstat().st_uid for path in (pi / "home/ann").glob(".local/**/*")} == {1000}


def test_damaged_scores_stop_it_with_the_old_cabinet_still_enabled(pi):
    play_as_root(pi)
    (pi / ROOTS_DATA / "scores.sqlite3").write_text("not a database" * 100)
    outcome = provision(pi, shipped("all_five"), "--apply")
    assert (outcome.status, f"{ROOTS_DATA}/scores.sqlite3 is damaged" in outcome.err) == (2, True)
    assert [link.name for link in (pi / WANTS).iterdir()] == ["duocade@root.service"]


@pytest.mark.parametrize("relative", [False, True])
@pytest.mark.parametrize(
    "name",
    [
        *(CONFIG, "etc/duocade", "etc/duocade/config.yaml", "etc/group", "etc/gshadow"),
        *("etc/systemd", WANTS, PANEL_CODE, "home/ann/.local", f"{ANNS_DATA}/scores.sqlite3"),
        f"{ANNS_DATA}/recordings",
    ],
)
def test_no_link_is_followed_out_of_the_card(pi, tmp_path, name, relative):
    play_as_root(pi)
    link, outside = pi / name, tmp_path / "outside/target"
    outside.parent.mkdir()
    link.parent.mkdir(parents=True, exist_ok=True)
    if link.exists():
        link.rename(outside)
    elif link.suffix or name == "etc/gshadow":
        outside.touch()
    else:
        outside.mkdir()
    link.symlink_to(os.path.relpath(outside, link.parent) if relative else outside)
    before, outcome = contents(outside.parent), provision(pi, shipped("all_five"), "--apply")
    assert contents(outside.parent) == before
    assert (outcome.status, "leads out of" in outcome.err) == (2, True)
