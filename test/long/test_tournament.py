import csv
import json
import re

from support.command import command


def test_eight_strategies_give_the_published_result_on_one_core_and_on_two(shared_data):
    published = (shared_data / "axelrod/basic_strategies.csv").read_text().splitlines()
    titles, means = csv.reader(published)
    names = [re.sub("[ -]", "_", title.lower()) for title in titles]
    words = ("colors", *sorted(names), "--set=payoffs=classic", "--set=rounds=200", "--json")
    one, two = (command("tournament", *words, f"--jobs={jobs}").out for jobs in (1, 2))
    assert one == two
    ranks = [(row["bot"], f"{row['mean'] / 200:.12g}") for row in json.loads(one)]
    assert ranks == list(zip(names, means, strict=True))
