"""The kit's two fonts."""

from duocade_kit.fonts import large, small
from duocade_kit.fonts.font import Font, plain

SMALL = Font(small.GLYPHS)  # 3x5 capitals; M and W are wider
LARGE = Font(large.GLYPHS)  # 5x8, as on a character LCD

__all__ = ["LARGE", "SMALL", "Font", "plain"]
