import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from duocade_kit import BadInput
from game_nodes.games.pump_it_up.chart import Chart
from game_nodes.games.pump_it_up.songs.song_file import SongFile
from support.dancing import Dancer

CLEAN = "note,duration,p1,p2\n20,5,1,3\n20,10,6,0\n4,3,0,0\n17,9,0,0\n20,1,255,255\n"
PRESSES = {
    "twinkle": (14, 14),
    "e_and_c": (35, 34),
    "maggie": (105, 94),
    "happy_birthday": (32, 32),
    "jingle_bells": (137, 136),
}


def chart_in(path):
    return SongFile.at(path).read().charts[0].chart


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8"):
        (tmp_path / "song.csv").write_bytes(text.encode(encoding))
        return chart_in(tmp_path / "song.csv")

    return read


@pytest.mark.parametrize("name", PRESSES)
def test_the_original_tables_need_their_presses_and_perfect_makes_them(shared_data, tmp_path, name):
    path = shared_data / "charts" / "rows" / f"{name}.csv"
    lanes = [lane for _, lane, _ in chart_in(path).steps()]
    assert (lanes.count(0), lanes.count(1)) == PRESSES[name]
    for judge in ("classic", "timed"):
        dancer = Dancer.among(tmp_path, song=path, mode="double", judge=judge, bots=["1=perfect"])
        assert dancer.finish() == [1000]


def test_the_steps_of_the_original_twinkle_fall_on_their_seconds(shared_data):
    steps = chart_in(shared_data / "charts" / "rows" / "twinkle.csv").steps()
    seconds = [time_us / 1e6 for time_us, lane, _ in steps if lane == 0]
    assert seconds == [0, 0.5, 1, 1.5, 2, 2.5, 3, 4, 4.5, 5, 5.5, 6, 6.5, 7]


def test_a_rows_duration_and_steps_belong_to_the_note_two_rows_down(read):
    chart = read(CLEAN)
    assert list(chart.steps()) == [
        (0, 0, "ul"),
        (0, 1, "c"),
        (500_000, 0, "ul"),
        (500_000, 0, "dl"),
    ]
    assert (chart.notes, chart.end_us) == ((4, 17), 1_500_000)


def test_every_step_code_has_its_panels(read):
    chart = read("".join(f"0,1,{code},0\n" for code in [*range(16), 0, 0, 255]))
    found = [{p for time_us, _, p in chart.steps() if time_us == n * 100_000} for n in range(16)]
    codes = "ul dl c ur dr ul+dl ur+dr ul+ur dl+dr c+ul c+dl c+ur c+dr ul+dr dl+ur"
    assert found == [set(), *(set(code.split("+")) for code in codes.split())]


@pytest.mark.parametrize(
    "text",
    [
        CLEAN.replace(",", ";"),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", " , "),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", "\n,,,\n\n"),
        CLEAN.replace("20,5", "20.0,5.0"),
        CLEAN.upper(),
        "\ufeffMy song\n\n" + CLEAN,
        "# no header\n" + CLEAN.partition("\n")[2],
        "\n".join(",".join(line.split(",")[::-1]) for line in CLEAN.splitlines()),
        CLEAN + "0,5,1,1\nnotes to self\n",
        CLEAN.replace("20,1,255,255", ",,255"),
    ],
)
def test_a_table_as_people_save_it_reads_like_a_clean_one(read, text):
    assert read(text) == read(CLEAN)


def test_an_empty_column_is_an_unused_lane(read):
    assert read("note,duration,p1,p2\n20,5,1,\n20,5,0,\n0,5,0,\n0,5,255,255").lanes == [0]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("17,9,0,0", "17,9,0,2", "line 5: this step has no note two rows further down"),
        ("4,3,0,0", "4,3,1,0", "line 4: this step has no note two rows further down"),
        ("17,9", "18,9", "line 5: note must be from 0 to 17, or 20 for a rest, not 18"),
        ("17,9", "C5,9", "line 5: note must be a number, not 'C5'"),
        ("17,9", "#DIV/0!,9", "line 5: #DIV/0! is a spreadsheet's error"),
        ("20,10", "20,0", "line 3: duration must be 1 or more"),
        ("20,10", "20,-1", "line 3: duration must be 1 or more"),
        ("20,10", "20,2.5", "line 3: duration must be a whole number"),
        ("20,10", "20,99999", "line 3: the song is over the limit of 60 minutes"),
        ("6,0", "16,0", "line 3: p1 must be a step code from 0 to 15"),
        ("6,0", "6,255", "line 3: p2 must be a step code from 0 to 15"),
        ("6,0", "6", "line 3: p2 is empty; write 0 for no step"),
        ("20,5,1,3\n20,10,6,0\n", "", "the table has no steps"),
    ],
)
def test_a_fault_is_named_with_its_line(read, old, new, message):
    with pytest.raises(BadInput, match=message):
        read(CLEAN.replace(old, new))


def test_another_encoding_is_named(read):
    with pytest.raises(BadInput, match="save it as UTF-8"):
        read(CLEAN, "utf-16")


@pytest.mark.parametrize(("rows", "limit"), [(13_000, "50,000 steps"), (140_000, "1 MiB")])
def test_a_table_past_a_limit_is_refused(read, rows, limit):
    with pytest.raises(BadInput, match=f"over the limit of {limit}"):
        read("0,1,6,6\n" * rows)


@settings(max_examples=100)
@given(
    cut=st.tuples(st.integers(0, 80), st.integers(0, 5)),
    junk=st.text(',;\t"#\n.-e0259 é', max_size=4),
)
def test_a_mangled_table_gives_bad_input_or_a_chart_that_the_rules_accept(read, cut, junk):
    chart = None
    with contextlib.suppress(BadInput):
        chart = read(CLEAN[: cut[0]] + junk + CLEAN[sum(cut) :])
    assert chart is None or Chart.from_json(chart.to_json()) == chart


@settings(max_examples=50)
@given(rows=st.lists(st.tuples(st.integers(1, 50), st.integers(1, 15)), min_size=1, max_size=9))
def test_each_rows_step_falls_when_the_rows_before_it_are_over(read, rows):
    text = "".join(f"0,{duration},{code},0\n" for duration, code in rows)
    chart = read(text + "0,1,0,0\n0,1,0,0\n")
    expected = [sum(duration for duration, _ in rows[:n]) * 100_000 for n in range(len(rows))]
    assert sorted({time_us for time_us, _, _ in chart.steps()}) == expected
