import csv
import re
from collections import Counter
from dataclasses import replace
from functools import partial
from itertools import combinations

import pytest

from game_nodes.games.colors import GAME, bot
from support.playing import Player


def played(*bots, game=GAME, **options):
    player = Player(game, bots=bots, reveal_seconds=0, **options)
    player.until(lambda: player.rules.over, limit=60 * 600)
    return player.rules


def cards(rules, seat):
    return "".join(each.cards[seat - 1][0] for each in rules.history)


def test_eight_bots_reproduce_the_published_tournament(shared_data, monkeypatch):
    monkeypatch.setattr(bot, "THINKING_TICKS", (0, 0))
    titles, means = csv.reader(
        (shared_data / "axelrod/basic_strategies.csv").read_text().split("\n")[:2]
    )
    names = [re.sub("[ -]", "_", title.lower()) for title in titles]
    totals = Counter()
    for pair in combinations(names, 2):
        rules = played(f"1={pair[0]}", f"2={pair[1]}", payoffs="classic", rounds=200)
        totals.update(dict(zip(pair, rules.scores(), strict=True)))
    assert len(names) == 8
    assert [f"{totals[name] / (7 * 200):.12g}" for name in names] == means


@pytest.mark.parametrize("seat", [1, 2])
@pytest.mark.parametrize(
    ("name", "answers"),
    [
        ("", "gggrrg"),
        ("tit_for_tat", "gggrrg"),
        ("cooperator", "gggggg"),
        ("defector", "rrrrrr"),
        ("suspicious_tit_for_tat", "rggrrg"),
        ("anti_tit_for_tat", "grrggr"),
        ("alternator", "grgrgr"),
        ("bully", "rrrggr"),
        ("win_stay_lose_shift", "gggrgg"),
        ("grudger", "gggrrr"),
    ],
)
def test_a_bot_answers_only_the_cards_of_finished_rounds(name, answers, seat):
    fixed = ["green", "green", "red", "red", "green", "green"]
    other = partial(bot.Strategist, lambda mine, theirs, _: fixed[len(mine)])
    game = replace(GAME, bots={**GAME.bots, "fixed": other})
    assert (
        cards(played(f"{seat}={name}", f"{3 - seat}=fixed", game=game, rounds=6), seat) == answers
    )


def test_the_random_bot_is_even_and_follows_the_seed():
    first, again, other = (played("1=random", "2", rounds=60, seed=seed) for seed in (1, 1, 2))
    assert cards(first, 1) == cards(again, 1) != cards(other, 1)
    assert 20 <= cards(first, 1).count("r") <= 40


def test_how_long_a_bot_thinks_does_not_tell_its_card():
    green, red = (played(f"1={name}", "2", rounds=9) for name in ("cooperator", "defector"))
    assert [r.reactions_us for r in green.history] == [r.reactions_us for r in red.history]


def test_bots_get_past_the_start_screen_and_even_two_defectors_finish():
    assert len(played("1=defector", "2=defector", wait_for_start=True).history) == 200


@pytest.mark.parametrize(("seat", "button"), [(1, "p2_b"), (2, "p1_b")])
def test_a_bot_plays_a_person_from_either_seat(seat, button):
    player = Player(GAME, bots=[str(seat)], rounds=2)
    for _ in range(2):
        player.until(lambda: player.rules.asked == 3 - seat)
        player.tap(button)
    player.until(lambda: player.rules.over)
    assert (cards(player.rules, seat), player.rules.winner) == ("gr", 3 - seat)
