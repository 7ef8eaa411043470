"""The recorder: a bag for each match."""
