"""Each display, drawn as the real part looks."""
