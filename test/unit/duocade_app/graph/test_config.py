import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from duocade_app.graph.config import read_config
from duocade_app.graph.table import TABLE
from duocade_bus.parameters import to_ros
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
        ("start: ", "start:\xa0", "line 4 has a no-break space"),
        ("joy:", "joy:\xa0", "line 1 has a no-break space"),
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


def doubling(first, form):
    return f"a0: &a0 {first}\n" + "".join(
        f"a{n + 1}: &a{n + 1} {form.replace('*', f'*a{n}')}\n" for n in range(40)
    )


@pytest.mark.parametrize(
    "text",
    [
        doubling("{}", "{k: * , l: * }"),
        doubling("[x]", "[* , * ]") + "? *a40\n: 1\n",
        f"a: &a {'x' * 99_999}\ncabinet: {{ros__parameters: {{parts: [{'*a , ' * 999}]}}}}",
        "".join(f"k{number}:\n" for number in range(99_999)),
    ],
    ids=["mappings", "a key", "long items", "no aliases"],
)
def test_a_config_that_would_take_too_much_work_is_refused(read, text):
    with pytest.raises(BadInput, match=r"line \d+: .*over the limit of 5,000"):
        read(text)


def test_what_ros_adds_to_a_dump_is_passed_over(read):
    dump = """/panel:
  ros__parameters:
    fullscreen: true
    qos_overrides: {/parameter_events: {publisher: {depth: 1000}}}
    start_type_description_service: true
    use_sim_time: false
"""
    assert read(dump) == {"window": {"fullscreen": True}}


@pytest.mark.parametrize("node", sorted(set(TABLE) - {"panel"}))
def test_every_parameter_reads_back_from_the_value_that_ros_holds(read, node):
    options = TABLE[node].options()
    held = {name: to_ros(option, option.default) for name, option in options.items()}
    config = read(yaml.dump({f"/hall/{node}": {"ros__parameters": held}}))
    assert config.get(node, {}) == {name: option.default for name, option in options.items()}


PIECES = st.sampled_from(
    [
        *"[]{}:,-?|>'\"#\t\n ",
        "&a ",
        "*a",
        "!!python/name:os.system",
        "<<: ",
        "---\n",
        "\\U",
        "1e999",
    ]
) | st.text(st.characters(blacklist_categories=["Cs"]), max_size=3)


@settings(max_examples=100)
@given(edits=st.lists(st.tuples(st.integers(0, len(CLEAN)), st.integers(0, 9), PIECES), max_size=3))
def test_any_edit_leaves_a_config_or_is_refused_by_name(read, edits):
    text = CLEAN
    for place, length, piece in edits:
        text = text[:place] + piece + text[place + length :]
    try:
        config = read(text)
    except BadInput as error:
        assert "c.yaml" in str(error)
    else:
        assert all(isinstance(values, dict) for values in config.values())
