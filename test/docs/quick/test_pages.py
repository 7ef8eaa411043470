"""All that can be held against the manual without ROS."""

import ast
import json
import re
import sys
import textwrap
from importlib.util import find_spec
from urllib.parse import unquote

import pytest
from markdown_it import MarkdownIt

from duocade_app.cli.main import COMMANDS, parser_of
from duocade_app.graph.config import read_config
from duocade_app.graph.launch_arguments import LAUNCH_FILES
from support.command import command
from support.domains import free_domain
from support.manual import PAGES, ROOT, is_live, steps_of

WITH_STEPS = [page for page in PAGES if re.search("```|\n\n    ", (ROOT / page).read_text("utf-8"))]


@pytest.mark.skipif(not find_spec("rclpy"), reason="the reference is made from the live nodes")
def test_the_reference_and_the_picture_are_up_to_date(start):
    with free_domain() as domain:
        check = start(
            sys.executable, ROOT / "docs/generate.py", "--check", env={"ROS_DOMAIN_ID": domain}
        )
        assert check.wait(120) == 0, f"run `.venv/bin/python docs/generate.py`: {check.err}"


@pytest.mark.parametrize("page", [page for page in WITH_STEPS if not is_live(page)])
def test_a_page_with_no_graph_works_as_written(page, reader):
    reader.follow(steps_of(page))


@pytest.mark.parametrize("page", WITH_STEPS)
def test_what_cannot_be_run_is_marked_with_its_reason(page):
    unmarked = [step for step in steps_of(page) if step.objection and not step.not_run]
    assert [f"{step.place}: {step.objection}" for step in unmarked] == []


@pytest.mark.parametrize("page", WITH_STEPS)
def test_even_a_command_that_is_not_run_has_real_arguments(page):
    targets = re.findall(r"^([\w-]+):", (ROOT / "Makefile").read_text(), re.MULTILINE)
    for step in steps_of(page):
        if step.duocade and not step.exits and not {"--help", "--version"} & {*step.duocade}:
            assert step.duocade[0] in COMMANDS, step.place
            parser_of(step.duocade[0]).parse(step.duocade[1:])
        for words in step.commands:
            named = {word.partition(":=")[0] for word in words if ":=" in word}
            if words[:3] == ["ros2", "launch", "duocade"]:
                file = LAUNCH_FILES[words[3].removesuffix(".launch.py")]
                assert named <= set(file.arguments()), step.place
            elif words[0] == "make" and "-C" not in words:
                assert {word for word in words[1:] if word.islower()} <= {*targets}, step.place


@pytest.mark.parametrize("page", WITH_STEPS)
def test_every_sample_is_well_formed(page, tmp_path):
    for step in steps_of(page):
        file = tmp_path / f"line_{step.place.rpartition(':')[2]}.{step.language}"
        file.write_text(step.text, encoding="utf-8")
        if step.language == "python":
            ast.parse(textwrap.dedent(step.text), step.place)
        elif step.not_run or ".launch." in step.file:
            continue
        elif step.language == "yaml":
            assert read_config(file), step.place
        elif step.language == "json":
            json.loads(step.text)
        elif step.language == "csv" and not step.file:
            as_script = ("run", "colors", "--seconds", 1, "--script")
            outcome = command(*(as_script if "control" in step.text else ["chart"]), file)
            assert outcome.status == 0, outcome.err


def anchors(path):
    headings = re.findall(r"^#+ (.*)", path.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings}


@pytest.mark.parametrize("page", PAGES)
def test_every_link_leads_somewhere(page):
    tokens = MarkdownIt().parse((ROOT / page).read_text(encoding="utf-8"))
    inline = [child.attrs for token in tokens for child in token.children or ()]
    broken = []
    for link in filter(None, (attrs.get("href") or attrs.get("src") for attrs in inline)):
        name, _, anchor = unquote(link).partition("#")
        path = (ROOT / page).parent / name if name else ROOT / page
        if "://" not in link and (not path.exists() or (anchor and anchor not in anchors(path))):
            broken.append(link)
    assert broken == []
