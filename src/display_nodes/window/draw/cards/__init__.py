"""The controls, each on a plate with its caption and its keys."""
