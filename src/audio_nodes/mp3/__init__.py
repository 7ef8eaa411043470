"""The YX5300 serial MP3 module, and its SD card."""
