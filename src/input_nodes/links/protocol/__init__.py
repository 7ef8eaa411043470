"""What the two boards say to each other. No I/O and no clock: times are microseconds, given."""
