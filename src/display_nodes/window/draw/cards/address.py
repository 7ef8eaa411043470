"""The web page's address, as a QR code for a phone's camera."""

from display_nodes.window.draw.cards.card import WIDTH, Card
from display_nodes.window.draw.sketch import Sketch
from display_nodes.window.draw.theme import BLACK, FAINT, INK, WHITE

SIDE, MARGIN = 160, 8
QUIET = 6  # squares of white, on both sides together
LONGEST = 200  # anyone may publish an address, and a QR code has a limit


def address_card(url: str) -> Card:
    import qrcode  # it takes a while to load, and few windows need it

    code = qrcode.QRCode(error_correction=qrcode.ERROR_CORRECT_L, border=0)
    code.add_data(url[:LONGEST])
    rows = code.get_matrix()

    def label(sketch: Sketch) -> None:
        # A camera reads it best if every square is the same whole number of pixels.
        pitch = max(SIDE * sketch.scale // (len(rows) + QUIET), 1) / sketch.scale
        edge = round((MARGIN + (SIDE - pitch * len(rows)) / 2) * sketch.scale) / sketch.scale
        sketch.box((MARGIN, MARGIN, SIDE, SIDE), WHITE, 4)
        for y, row in enumerate(rows):
            for x in (x for x, dark in enumerate(row) if dark):
                sketch.box((edge + x * pitch, edge + y * pitch, pitch, pitch), BLACK)
        left, middle = SIDE + 2 * MARGIN + 2, MARGIN + SIDE / 2
        room = WIDTH - MARGIN - left
        sketch.write((left, middle - 12), "Scan to play", 23, INK, room=room)
        sketch.write(
            (left, middle + 12), url.removeprefix("http://").partition("/")[0], 18, FAINT, room=room
        )

    return Card(SIDE + 2 * MARGIN, [], label)
