"""A broken page must fail, and a command that reaches outside must never start."""

import pytest

from support.manual import read_steps


def block(*lines, language="sh", before=""):
    return "\n".join([before, f"```{language}", *lines, "```", ""])


def steps(*blocks):
    return read_steps("page.md", "\n".join(blocks))


def test_blocks_share_their_files_folder_and_variables(reader):
    reader.follow(
        steps(
            block("print('hello')", language="python", before="Save this as `hi.py`:"),
            block("mkdir inner", "cd inner  # a remark", "export WHO=you"),
            block("python3 ../hi.py \\", "  > $WHO.txt"),
        )
    )
    assert (reader.folder / "inner" / "you.txt").read_text() == "hello\n"


@pytest.mark.parametrize(
    "page",
    [
        block("cat missing"),
        block("cat missing | head"),
        block("echo yes", before="<!-- prints: no -->"),
        block("echo yes", before="<!-- exits: 2 -->"),
        block("raise SystemExit(1)", language="python"),
        block("touch unmarked"),
    ],
)
def test_a_page_that_is_wrong_fails(page, reader):
    with pytest.raises(AssertionError, match=r"page\.md:\d"):
        reader.follow(steps(page))


def test_a_marker_may_pick_some_lines_of_the_next_block_only():
    marked = block("make play", "duocade list", before="<!-- not run (make): it installs -->")
    reasons = [step.not_run for step in steps(marked, block("make play"))]
    assert reasons == ["it installs", "", ""]


@pytest.mark.parametrize("marker", ["<!-- not run -->", "<!-- not run (gone): moved -->"])
def test_a_marker_needs_a_reason_and_a_line(marker):
    with pytest.raises(AssertionError):
        steps(block("make play", before=marker))


@pytest.mark.parametrize(
    "line",
    [
        "sudo apt install x",
        "echo x | sudo tee y",
        "duocade play --peer other",
        "duocade play --profile hardware",
        "duocade doctor colors",
        "duocade card /media/CARD",
        "ros2 launch duocade display.launch.py",
        "ros2 bag info x",
        "export ROS_DOMAIN_ID=1",
    ],
)
def test_a_line_that_reaches_outside_is_objected_to(line):
    assert steps(block(line))[0].objection


def test_a_block_with_no_language_is_run_if_it_has_commands():
    found = steps(block("duocade --seed 1", language=""), block("[ a figure ]", language=""))
    assert [(step.duocade, step.is_cabinet) for step in found] == [(["play", "--seed", "1"], True)]
