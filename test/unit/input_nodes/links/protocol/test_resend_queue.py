from input_nodes.links.protocol.packets import BUTTON_STATE, MAX_ENTRIES, NUMBERS
from input_nodes.links.protocol.resend_queue import ResendQueue


def take(queue, now_us=0):
    first, entries = queue.take(now_us, 10, MAX_ENTRIES)
    return first, [entry.value for entry in entries]


def test_acknowledgements_still_count_after_their_number_has_wrapped():
    queue = ResendQueue()
    for index in range(0, NUMBERS + 20, 5):
        for value in range(5):
            queue.add(BUTTON_STATE, value, 0)
        assert take(queue) == (index, [0, 1, 2, 3, 4])
        queue.acknowledge((index + 5) % NUMBERS)
    assert take(queue)[1] == []


def test_an_acknowledgement_of_what_was_never_sent_is_ignored():
    queue = ResendQueue()
    queue.add(BUTTON_STATE, 1, 0)
    take(queue)
    queue.add(BUTTON_STATE, 0, 0)
    queue.acknowledge(2)
    assert take(queue, 10) == (0, [1, 0])


def test_a_late_acknowledgement_changes_nothing():
    queue = ResendQueue()
    for value in range(4):
        queue.add(BUTTON_STATE, value, 0)
    take(queue)
    queue.acknowledge(3)
    queue.acknowledge(1)
    assert take(queue, 10) == (3, [3])
