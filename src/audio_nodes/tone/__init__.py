"""One voice of square waves on a GPIO pin, for a piezo sounder or a small amplifier."""
