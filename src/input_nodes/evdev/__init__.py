"""Keyboards, gamepads and dance pads, read from the kernel with no window."""
