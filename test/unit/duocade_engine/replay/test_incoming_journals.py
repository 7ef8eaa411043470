import random

from duocade_engine.replay.incoming_journals import SILENCE_TICKS, Arrivals
from support.bags import journal

ENTRIES, SUMMARY = journal("space_invaders", 600)


def arrive(*entries):
    """Return the recordings that are ready after a silence, and the warnings."""
    arrivals = Arrivals()
    for entry in entries:
        arrivals.add(entry)
    warnings = [each for _ in range(SILENCE_TICKS + 1) for each in arrivals.advance()]
    return list(iter(arrivals.take, None)), warnings


def test_entries_may_come_twice_and_in_any_order():
    mixed = random.Random(1).sample(ENTRIES[:-1] * 2, 2 * len(ENTRIES) - 2)
    (recording,), warnings = arrive(*mixed, ENTRIES[-1])
    assert (recording.ticks, recording.end.scores, recording.loss) == (600, SUMMARY.scores, "")
    assert warnings == []


def test_a_journal_that_is_joined_late_is_passed_over():
    (recording,), (warning,) = arrive(*journal()[0][5:], *ENTRIES)
    assert recording.ticks == 600
    assert "beginning is missing" in warning
    assert "play it again" in warning


def test_a_bag_that_is_played_twice_is_shown_twice():
    recordings, warnings = arrive(*ENTRIES, *ENTRIES)
    assert ([each.ticks for each in recordings], warnings) == ([600, 600], [])


def test_a_journal_with_a_gap_stops_there_and_says_so():
    (recording,), _ = arrive(*ENTRIES[:20], *ENTRIES[21:])
    assert (recording.ticks, recording.growing) == (ENTRIES[19].tick, False)
    assert "entry 20 is missing" in recording.loss
