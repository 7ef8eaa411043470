import pytest
from hypothesis import given
from hypothesis import strategies as st

from duocade_kit import (
    BadInput,
    Choice,
    Duration,
    Flag,
    Number,
    Random,
    Text,
    choose,
    pitch,
    tick_at,
    time_of,
    tune,
)

COUNT = Number("count", 1, "", low=0, high=5000)
WAIT = Duration("wait", 0, "", low=0, high=9000)


def test_the_generator_gives_splitmix64s_published_numbers():
    random = Random(1234567)
    expected = [6457827717110365317, 3203168211198807973, 9817491932198370423]
    assert [random.below(2**64) for _ in expected] == expected


def test_between_reaches_both_ends_and_no_further():
    random = Random(1)
    assert {random.between(-1, 2) for _ in range(200)} == {-1, 0, 1, 2}


@given(st.integers(1, 10**7))
def test_a_moment_belongs_to_the_first_tick_that_is_not_before_it(tick):
    assert tick_at(time_of(tick)) == tick_at(time_of(tick - 1) + 1) == tick


@pytest.mark.parametrize(
    ("option", "text", "value"),
    [
        (COUNT, " 12 ", 12),
        (COUNT, "012", 12),
        (COUNT, "12,0", 12),
        (COUNT, "0x1F", 31),
        (WAIT, "0,25", 250),
        (WAIT, "1e-3", 1),
        (Flag("loud", False, ""), "YES", True),
        (Choice("stick", "", "", choices=("full_speed",)), "Full-Speed", "full_speed"),
    ],
)
def test_a_value_is_read_as_people_type_it_and_written_so_that_it_reads_back(option, text, value):
    assert option.parse(text) == option.parse(option.format(value)) == value


@pytest.mark.parametrize(
    ("option", "text", "message"),
    [
        (COUNT, "5001", "from 0 to 5000, not 5001"),
        (COUNT, "1.5", "whole number"),
        (COUNT, "2.000", "no separator"),
        (COUNT, "9" * 5000, "must be a number"),
        (WAIT, "nan", "must be a number"),
        (WAIT, "-1", "from 0 to 9 seconds"),
        (Flag("loud", False, ""), "maybe", "true or false"),
        (Text("name", "", ""), "a\nb", "one line"),
    ],
)
def test_a_bad_value_is_refused_with_the_cause(option, text, message):
    with pytest.raises(BadInput, match=message):
        option.parse(text)


def test_an_unknown_name_gets_the_nearest():
    with pytest.raises(BadInput, match="unknown game 'colours'; did you mean 'colors'"):
        choose("game", "colours", ["colour_snap", "colors"])


def test_a_tune_keeps_time_through_rests():
    first, second = tune("A4 - | C#5:2", beat=0.5, hold=1)
    assert (first.pitch, second.start, second.length) == (440, 1.0, 1.0)
    assert second.pitch == pitch("Db5") == pytest.approx(554.365, abs=0.001)
