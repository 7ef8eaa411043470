"""Keys, the mouse and gamepads, as the cabinet's controls."""
