import contextlib
import csv

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from duocade_kit import BadInput
from game_nodes.games.pump_it_up.chart import Chart
from game_nodes.games.pump_it_up.listing import Listing
from game_nodes.games.pump_it_up.songs.song_file import SongFile
from support.dancing import stepmania

COLUMNS = ("dl", "ul", "c", "ur", "dr")
FOUR = "10000 01000 00100 00010"


def ssc(song_tags, chart_tags=""):
    rows = FOUR.replace(" ", "\n")
    return f"{song_tags}\n#NOTEDATA:;\n#STEPSTYPE:pump-single;\n{chart_tags}\n#NOTES:\n{rows}\n;\n"


@pytest.fixture
def read(tmp_path):
    def read(text):
        (tmp_path / "song.sm").write_bytes(text.encode())
        return SongFile.at(tmp_path / "song.sm").read()

    return read


def seconds(song):
    return [time_us / 1e6 for time_us, _, _ in song.parts[0].chart.steps()]


@pytest.mark.parametrize("name", ["how-to-play.ssc", "sync-machine.sm"])
def test_stepmanias_own_charts_give_their_note_times(shared_data, name):
    with (shared_data / "charts" / "expected_note_times.csv").open() as file:
        rows = [row for row in csv.DictReader(file) if row["file"] == name]
    song = SongFile.at(shared_data / "charts" / name).read()
    [part] = song.parts
    assert part.difficulty == rows[0]["difficulty"]
    assert [panel for _, _, panel in part.chart.steps()] == [
        COLUMNS[int(r["column"])] for r in rows
    ]
    assert seconds(song) == pytest.approx([float(row["seconds"]) for row in rows], abs=0.001)


def test_a_double_chart_fills_both_lanes_in_stepmanias_column_order(read):
    notes = " ".join("0" * column + "1" + "0" * (9 - column) for column in range(10))
    steps = read(stepmania(notes, kind="pump-double")).parts[0].chart.steps()
    assert [step[1:] for step in steps] == [(lane, panel) for lane in (0, 1) for panel in COLUMNS]


def test_a_hold_counts_as_its_head_and_mines_and_fakes_are_not_steps(read):
    steps = read(stepmania("2M000 00F40 30030 1[12]0m0K")).parts[0].chart.steps()
    assert list(steps) == [(0, 0, "dl"), (500_000, 0, "ur"), (1_500_000, 0, "dl")]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (stepmania(FOUR, tags="#BPMS:2=60,0=120,;#OFFSET:0.25;"), [-0.25, 0.25, 0.75, 1.75]),
        (stepmania(FOUR, tags="#BPMS:0=120;#FREEZES:1=2;"), [0, 0.5, 3, 3.5]),
        (ssc("#BPMS:0=120;#DELAYS:1=2;"), [0, 2.5, 3, 3.5]),
        (ssc("#BPMS:0=120;#WARPS:1=2;"), [0, 0.5]),
        (ssc("#BPMS:0=120;", "#FAKES:1=2;"), [0, 1.5]),
        (ssc("#BPMS:0=120;#STOPS:1=9;#OFFSET:-1;", "#BPMS:0=60;"), [1, 2, 3, 4]),
    ],
)
def test_timing_follows_the_tags(read, text, expected):
    assert seconds(read(text)) == expected


@pytest.mark.parametrize(
    "change",
    [
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("01000\n", "01000 // left\n\n// a comment; #NOTES:\n"),
        lambda text: text.lower(),
        lambda text: "\ufeffstray words\n" + text + "\\",
        lambda text: stepmania("1000 0001", kind="dance-single") + text,
    ],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(read, change):
    assert seconds(read(change(stepmania(FOUR)))) == [0, 0.5, 1, 1.5]


def test_blank_lines_keep_the_scroll_at_the_charts_pace(read):
    chart = read(stepmania(f"{FOUR} , 00000 , 00001")).parts[0].chart
    assert [row.time_us for row in chart.rows] == list(range(0, 5_000_000, 500_000))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (stepmania("1000", kind="dance-single"), "no pump steps.*not dance-single"),
        (stepmania("00000 0M000"), "no pump steps.*not empty"),
        ("", "no pump steps"),
        (stepmania("10000 0100 00100"), "line 9: a row must be 5 of the marks .* not '0100'"),
        (stepmania("10000") + stepmania("10000 , 00X00"), "line 19: .* not '00X00'"),
        (stepmania(FOUR)[:-9], "line 2: .*cut short"),
        ("#TITLE:x;\n#NOTES:pump-single:10000;", "line 2: #NOTES needs six parts"),
        (stepmania(FOUR, tags="#TITLE:x;"), "there is no tempo"),
        (stepmania(FOUR, tags="\n#BPMS:0=fast;"), "line 2: .*#BPMS must be a number, not 'fast'"),
        (stepmania(FOUR, tags="#BPMS:0=120,5;"), "BEAT=VALUE with decimal points"),
        (stepmania(FOUR, tags="#BPMS:0=0;"), "a tempo of 0"),
        (stepmania(FOUR, tags="#BPMS:0=120,1=-120;"), "negative .* save the song as .ssc"),
        (ssc("#BPMS:0=120;", "#STOPS:1=nan;"), "line 4: .*not 'nan'"),
        (stepmania(FOUR, tags="#BPMS:0=0.001;"), "limit of 60 minutes"),
    ],
)
def test_a_fault_is_named_with_its_line(read, text, message):
    with pytest.raises(BadInput, match=message):
        read(text)


@pytest.mark.parametrize(
    ("rows", "charts", "limit"),
    [(10_001, 1, "50,000 steps"), (9_000, 5, "200,000 steps"), (1, 101, "100 pump charts")],
)
def test_a_file_past_a_limit_is_refused(read, rows, charts, limit):
    with pytest.raises(BadInput, match=f"over the limit of {limit}"):
        read(stepmania("11111 " * rows) * charts)


def test_a_huge_file_is_refused(read):
    with pytest.raises(BadInput, match="over the limit of 8 MiB"):
        read(stepmania(FOUR) + " " * 2**23)


@settings(max_examples=100)
@given(
    text=st.sampled_from(
        [
            stepmania(f"{FOUR} , 20001 30000", tags="#TITLE:A;#BPMS:0=120,2=90;#STOPS:1=1;"),
            ssc("#MUSIC:a.ogg;#OFFSET:-1;#BPMS:0=120;", "#METER:3;#WARPS:1=1;#FAKES:2=0.5;"),
        ]
    ),
    cut=st.tuples(st.integers(0, 140), st.integers(0, 6)),
    junk=st.text("#:;,=\\/[]&\n.-e0129M é", max_size=4),
)
def test_a_mangled_file_gives_bad_input_or_a_song_that_the_rules_accept(read, text, cut, junk):
    song = None
    with contextlib.suppress(BadInput):
        song = read(text[: cut[0]] + junk + text[sum(cut) :])
    if song:
        assert Listing.from_json(song.listing().to_json()) == song.listing()
        assert all(Chart.from_json(part.chart.to_json()) == part.chart for part in song.parts)
