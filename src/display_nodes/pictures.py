"""Test pictures that several displays share."""

from duocade_kit import LARGE, Canvas


def framed(size: tuple[int, int]) -> Canvas:
    """Draw a line on all four edges, and TOP at the top."""
    canvas = Canvas(*size)
    canvas.outline(0, 0, *size)
    canvas.text(canvas.width // 2, 4, "TOP", font=LARGE, align="centre")
    return canvas


def chessboard(size: tuple[int, int]) -> Canvas:
    canvas = Canvas(*size)
    for row in range(canvas.height // 8):
        for column in range(row % 2, canvas.width // 8, 2):
            canvas.fill(8 * column, 8 * row, 8, 8)
    return canvas
