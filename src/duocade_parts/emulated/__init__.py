"""A Raspberry Pi's pins and buses with nothing real behind them, for emulators to be wired to."""
