"""The files that `duocade new` copies."""
