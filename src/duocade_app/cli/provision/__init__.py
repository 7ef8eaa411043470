"""`duocade provision`: what a Pi's system needs for a cabinet, as changes to its files."""
