"""The game node, the games, and what matches leave behind: journals, bags and scores."""
