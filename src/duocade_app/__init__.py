"""The graph table and the `duocade` command."""
