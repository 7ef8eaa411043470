"""What the menu draws on both of the displays that are made of pixels."""

from collections.abc import Callable

from duocade_kit import BLACK, LARGE, SMALL, YELLOW, Canvas, Screens, Sprite, Strip, draw_card
from game_nodes.games.menu.page import HEADING
from game_nodes.games.menu.rules import Menu
from game_nodes.games.menu.wording import caption, has_arrows, letter_at, spelt

LEFT, RIGHT = Sprite("..# .## ### .## ..#"), Sprite("#.. ##. ### ##. #..")


def heading(canvas: Canvas, left: int, top: int, colour_at: Callable[[int], int]) -> None:
    """Write the cabinet's name in bold, each letter in the colour for its place."""
    for place, letter in enumerate(HEADING):
        for x in (left + place * 8, left + place * 8 + 1):
            canvas.text(x, top, letter, colour_at(place), font=LARGE)


def scroll_bar(canvas: Canvas, top: int, height: int, shown: range, rows: int, colour: int) -> None:
    """Mark on the right edge which part of a long list is in sight."""
    if len(shown) < rows:
        start, end = (height * row // rows for row in (shown.start, shown.stop))
        canvas.fill(canvas.width - 1, top + start, 1, end - start, colour)


def band(canvas: Canvas, menu: Menu, screens: Screens, colours: tuple[int, int]) -> None:
    """Put a line where a game has its score, with arrows if there are others to each side."""
    if not (text := caption(menu, screens)):
        return
    width = canvas.width
    canvas.fill(0, 0, width, 8, BLACK)
    canvas.fill(0, 0, width, 7, colours[1])
    Strip(canvas, 4, 1, width - 8).write(text, colours[0], menu.age, centred=True)
    if has_arrows(menu):
        canvas.sprite(0, 1, LEFT, colours[0])
        canvas.sprite(width - 3, 1, RIGHT, colours[0])


def spelling(canvas: Canvas, menu: Menu, colours: tuple[int, int, int]) -> None:
    """Draw the name so far, over a ring of letters. The colours are the name's, chosen and rest."""
    middle, name = canvas.width // 2, spelt(menu)
    font = LARGE if LARGE.width(name[:-1] + "_") <= canvas.width else SMALL
    canvas.text(middle - font.width(name[:-1] + "_") // 2, 18, name, colours[0], font=font)
    half = LARGE.width(letter_at(menu, 0)) // 2 + 3
    canvas.fill(middle - half, 35, 2 * half + 1, 13, colours[1])
    canvas.text(middle, 38, letter_at(menu, 0), BLACK, font=LARGE, align="centre")
    left, right = middle - half - 3, middle + half + 4
    for offset in range(1, 10):
        before, after = letter_at(menu, -offset), letter_at(menu, offset)
        canvas.text(left, 39, before, colours[2], align="right")
        canvas.text(right, 39, after, colours[2])
        left, right = left - SMALL.width(before) - 4, right + SMALL.width(after) + 4


def countdown(canvas: Canvas, menu: Menu) -> None:
    """Count on a small card, so that the player can still see what they are about to take over."""
    middle = canvas.width // 2
    draw_card(canvas, middle - 6, 25, 13, 13, YELLOW)
    canvas.text(middle, 28, menu.seconds_left, font=LARGE, align="centre")
