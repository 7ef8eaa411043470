"""`duocade check`: looking for the faults that a game's author cannot see by playing."""
