"""What can be set."""

from duocade_kit import Choice, Names, Number

NAMES = Names("names", (), "the blue and the red player, who are otherwise asked")
LEVEL = Choice("level", "ask", "how alike the colours are", choices=("ask", "1", "2", "3"))
PALETTE = Choice("palette", "basic", "level 2's colours: 14, or all 63", choices=("basic", "all"))
ROUNDS = Number("rounds", 5, "the right calls that make a match", low=1, high=99, for_players=True)
RANK = Choice("rank", "total", "the order of the table at first", choices=("total", "per_round"))

ALL = (NAMES, LEVEL, PALETTE, ROUNDS, RANK)
