"""The game, recorder and replay nodes, and the games themselves."""
