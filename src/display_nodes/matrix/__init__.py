"""The 64x64 HUB75 RGB matrix: one panel, or two chained ones."""
