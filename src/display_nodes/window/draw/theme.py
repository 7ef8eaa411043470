"""The cabinet's colours."""

Colour = tuple[int, int, int]

BLACK: Colour = (0, 0, 0)
WHITE: Colour = (255, 255, 255)
CABINET: Colour = (17, 18, 28)
BAR: Colour = (10, 10, 17)
PLATE: Colour = (32, 34, 50)
EDGE: Colour = (58, 62, 86)
WELL: Colour = (13, 14, 21)
INK: Colour = (232, 234, 244)
FAINT: Colour = (148, 153, 180)
AMBER: Colour = (255, 184, 48)
RED: Colour = (255, 62, 66)
GREEN: Colour = (52, 226, 108)
BLUE: Colour = (58, 140, 255)


def mix(colour: Colour, other: Colour, share: float) -> Colour:
    """Move a colour that share of the way towards another."""
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(colour, other, strict=True))
    return red, green, blue
