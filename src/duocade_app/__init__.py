"""The `duocade` command, and the graphs that it and the launch files start."""
