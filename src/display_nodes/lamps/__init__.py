"""The colour lamp and the players' lamps, on GPIO pins or a PiFace."""
