"""The replay node, which takes the game node's place and plays a journal."""
