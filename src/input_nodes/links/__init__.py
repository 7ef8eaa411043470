"""The links that carry the controls from the controller board to the display board."""
