"""Draws the graph table. Only the places are chosen here; names and boards come from the code."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from flows import flows

from duocade_app.graph.parts import parts_of
from duocade_app.graph.table import TABLE
from duocade_parts.descriptor import DisplayPart, InputPart, SoundPart
from input_nodes.links.catalog import LINKS

WIDTH, HEIGHT = 960, 700
BOX_WIDTH, LINE = 150, 19
LEFT, MIDDLE, RIGHT = 110, 480, 850
INK, TOPIC = "#1f2933", "#8a3b00"
BOARDS = {"controller": (10, 190, "#e3f0fb"), "display": (215, 475, "#e8f5e4")}  # top, height, tint


class Box(NamedTuple):
    x: int
    y: int
    nodes: tuple[str, ...]

    @property
    def half(self) -> int:
        return (len(self.nodes) * LINE + 16) // 2


SIMULATED = Box(LEFT, 110, ("panel", "script"))
INPUTS = Box(MIDDLE, 110, tuple(part.name for part in parts_of(InputPart)))
SENDER = Box(RIGHT, 110, tuple(link.sender.name for link in LINKS.values()))
WINDOW = Box(LEFT, 380, ("window", *(["web"] if "web" in TABLE else [])))
GAME = Box(MIDDLE, 380, ("game", "replay"))
RECEIVER = Box(RIGHT, 380, tuple(link.receiver.name for link in LINKS.values()))
EMULATOR = Box(RIGHT, 270, tuple(link.emulator.name for link in LINKS.values()))
DISPLAYS = Box(LEFT, 615, tuple(part.name for part in parts_of(DisplayPart)))
SOUND = Box(MIDDLE, 615, tuple(part.name for part in parts_of(SoundPart)))
RECORDER = Box(RIGHT, 615, ("recorder",))
BOXES = (SIMULATED, INPUTS, SENDER, WINDOW, GAME, RECEIVER, EMULATOR, DISPLAYS, SOUND, RECORDER)


def picture() -> str:
    placed = {node for box in BOXES for node in box.nodes}
    if placed != set(TABLE):
        raise SystemExit(f"docs/picture.py and the graph table differ in {placed ^ set(TABLE)}")
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {HEIGHT}" '
        'font-family="sans-serif" font-size="15">',
        "<title>Duocade's nodes, by board, and the main topics between them</title>",
        f'<rect width="{WIDTH}" height="{HEIGHT}" fill="white"/>',
        *_boards(),
        *(part for box in BOXES for part in _box(box)),
        *_arrows(),
    ]
    return "\n".join([*parts, "</svg>", ""])


def _boards() -> Iterator[str]:
    for name, (top, height, tint) in BOARDS.items():
        yield f'<rect x="10" y="{top}" width="940" height="{height}" rx="12" fill="{tint}"/>'
        yield f'<text x="26" y="{top + 26}" font-weight="bold" fill="{INK}">{name} board</text>'


def _box(box: Box) -> Iterator[str]:
    top = box.y - box.half
    for node in box.nodes:
        board_top, height, _ = BOARDS[TABLE[node].board]
        if not board_top < box.y < board_top + height:
            raise SystemExit(f"docs/picture.py has {node} on the wrong board")
    yield (
        f'<rect x="{box.x - BOX_WIDTH // 2}" y="{top}" width="{BOX_WIDTH}" '
        f'height="{2 * box.half}" rx="8" fill="white" stroke="{INK}" stroke-width="1.5"/>'
    )
    yield from _lines(box.x, top + 22, box.nodes, "middle", INK)


def _arrows() -> Iterator[str]:
    yield from _across(SIMULATED, INPUTS)
    yield from _across(INPUTS, SENDER, prefix="controller/")
    yield from _across(RECEIVER, GAME)
    yield from _across(GAME, WINDOW)
    yield from _upright(INPUTS, GAME, [*_topics(INPUTS, GAME), "(link: direct)"], label_y=255)
    yield from _upright(SENDER, EMULATOR, ["(a link)"], label_y=170, dashed=True)
    yield from _upright(EMULATOR, RECEIVER, ["(or a real", "one)"], label_y=316, dashed=True)
    yield from _upright(GAME, SOUND, _topics(GAME, SOUND), label_y=510)
    yield from _elbow(WINDOW, INPUTS, turn_y=272)
    yield from _elbow(GAME, DISPLAYS, turn_y=470)
    yield from _elbow(GAME, RECORDER, turn_y=470)


def _topics(source: Box, target: Box) -> list[str]:
    """Name what goes from one box to another, with a star for more than three of a family."""
    names = [
        name
        for name, flow in flows().items()
        if {*flow.publishers} & {*source.nodes} and {*flow.readers} & {*target.nodes}
    ]
    families = [(key, list(same)) for key, same in groupby(names, lambda n: n.split("/")[0])]
    return [name for key, same in families for name in (same if len(same) < 4 else [f"{key}/*"])]


def _across(source: Box, target: Box, prefix: str = "") -> Iterator[str]:
    side = BOX_WIDTH // 2 * (1 if target.x > source.x else -1)
    names = [prefix + name for name in _topics(source, target)]
    yield from _arrow([(source.x + side, source.y), (target.x - side, target.y)])
    yield from _lines(
        (source.x + target.x) // 2, source.y + 10 - LINE * len(names), names, "middle"
    )


def _upright(
    source: Box, target: Box, label: list[str], *, label_y: int, dashed: bool = False
) -> Iterator[str]:
    points = [(source.x, source.y + source.half), (target.x, target.y - target.half)]
    yield from _arrow(points, dashed=dashed)
    yield from _lines(source.x + 8, label_y, label, "start")


def _elbow(source: Box, target: Box, *, turn_y: int) -> Iterator[str]:
    """An end in the middle column stands aside from the upright arrow there."""
    down = 1 if target.y > source.y else -1
    aside = -45 if LEFT in (source.x, target.x) else 45
    start, end = (box.x + aside * (box.x == MIDDLE) for box in (source, target))
    first, last = source.y + down * source.half, target.y - down * target.half
    yield from _arrow([(start, first), (start, turn_y), (end, turn_y), (end, last)])
    yield from _lines((start + end) // 2, turn_y + LINE * down + 10 * (down < 0),
                      _topics(source, target), "middle")  # fmt: skip


def _arrow(points: list[tuple[int, int]], *, dashed: bool = False) -> Iterator[str]:
    (before_x, before_y), (x, y) = points[-2:]
    dx, dy = (x > before_x) - (x < before_x), (y > before_y) - (y < before_y)
    head = [(x, y), *((x - 11 * dx + s * dy, y - 11 * dy + s * dx) for s in (-5, 5))]
    dashes = ' stroke-dasharray="5 4"' if dashed else ""
    yield f'<polyline {_points(points)} fill="none" stroke="{INK}" stroke-width="1.5"{dashes}/>'
    yield f'<polygon {_points(head)} fill="{INK}"/>'


def _points(points: list[tuple[int, int]]) -> str:
    return 'points="{}"'.format(" ".join(f"{x},{y}" for x, y in points))


def _lines(
    x: int, y: int, lines: list[str] | tuple[str, ...], anchor: str, fill: str = TOPIC
) -> Iterator[str]:
    for index, line in enumerate(lines):
        ink = INK if line[0] == "(" or line[-1] == ")" else fill  # a remark, and not a topic
        place = f'x="{x}" y="{y + index * LINE}" text-anchor="{anchor}"'
        yield f'<text {place} fill="{ink}">{line}</text>'
