import pytest

from duocade_app.graph.config import read_config
from duocade_kit import BadInput

CLEAN = """\
/**/joy:
  ros__parameters:
    buttons:
      start: 9
/**/game:
  ros__parameters:
    options: [lives=3]
"""


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8"):
        (tmp_path / "c.yaml").write_bytes(text.encode(encoding))
        return read_config(tmp_path / "c.yaml")

    return read


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("/**/", ""),
        CLEAN.replace("/**/joy", "/left/JOY").replace("start", "Start"),
        CLEAN.replace("buttons:\n      start: 9", "buttons.start: '9'"),
        CLEAN.replace("[lives=3]", "lives=3"),
        CLEAN.replace("/**/joy", "/**"),
        CLEAN + "window:\n  ros__parameters:\n    keys:\n      # p1_a: [x]\n",
    ],
)
def test_a_config_reads_the_same_however_it_is_typed(read, text):
    assert read(text) == {"joy": {"buttons.start": 9}, "game": {"options": ("lives=3",)}}


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("joy", "joi", "line 4: unknown node 'joi'; did you mean 'joy'"),
        ("start", "strat", "line 4: .*did you mean 'buttons.start'"),
        ("9", "999", "line 4: buttons.start must be from -1 to 255"),
        ("9", "[9]", "line 4: buttons.start takes one value"),
        ("9", "", "line 4: buttons.start must be a number"),
        ("9", "9\n      start: 8", "line 5: buttons.start is set twice"),
        ("ros__", "ros_", "line 4: .*two underscores"),
        ("      start", "\tstart", "line 4: not YAML.*indent with spaces"),
        ("[lives=3]", "[lives: 3]", "line 7: .*plain text"),
        (CLEAN, "- joy", "line 1: expected `NODE:`"),
        (CLEAN, "a: &a {b: *a}", "line 1"),
        (CLEAN, "#" * 2**20 + "\n", "limit of 1 MiB"),
    ],
    ids=lambda text: text[:12],
)
def test_a_broken_config_names_the_line_and_the_cause(read, old, new, message):
    with pytest.raises(BadInput, match=message):
        read(CLEAN.replace(old, new))


def test_another_encoding_is_named(read):
    with pytest.raises(BadInput, match="save it as UTF-8"):
        read(CLEAN, "utf-16")


def test_the_users_own_config_is_read_when_none_is_named(tmp_path):
    assert read_config(None) == {}
    (tmp_path / "config/duocade").mkdir(parents=True)
    (tmp_path / "config/duocade/config.yaml").write_text(CLEAN)
    assert read_config(None)["joy"] == {"buttons.start": 9}
