from input_nodes.links.protocol.outbox import Outbox
from input_nodes.links.protocol.packets import BUTTON_STATE, MAX_ENTRIES, NUMBERS


def take(outbox, now_us=0):
    first, entries = outbox.take(now_us, 10, MAX_ENTRIES)
    return first, [entry.value for entry in entries]


def test_acknowledgements_still_count_after_their_number_has_wrapped():
    outbox = Outbox()
    for index in range(0, NUMBERS + 20, 5):
        for value in range(5):
            outbox.add(BUTTON_STATE, value, 0)
        assert take(outbox) == (index, [0, 1, 2, 3, 4])
        outbox.acknowledge((index + 5) % NUMBERS)
    assert take(outbox)[1] == []


def test_an_acknowledgement_of_what_was_never_sent_is_ignored():
    outbox = Outbox()
    outbox.add(BUTTON_STATE, 1, 0)
    take(outbox)
    outbox.add(BUTTON_STATE, 0, 0)
    outbox.acknowledge(2)
    assert take(outbox, 10) == (0, [1, 0])


def test_a_late_acknowledgement_changes_nothing():
    outbox = Outbox()
    for value in range(4):
        outbox.add(BUTTON_STATE, value, 0)
    take(outbox)
    outbox.acknowledge(3)
    outbox.acknowledge(1)
    assert take(outbox, 10) == (3, [3])
