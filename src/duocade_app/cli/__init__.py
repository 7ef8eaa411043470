"""The `duocade` command."""
