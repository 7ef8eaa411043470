"""A game or a replay against the clock: inputs in, screens and sounds out."""
