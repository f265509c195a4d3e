"""Walls, doors and windows on the edges between squares."""

from PIL import Image, ImageDraw

from bot.pictures import drawing
from bot.pictures.frame import Frame
from rules.fire import Scene, position, sides_of

_Point = tuple[float, float]

_TIMBER: drawing.Colour = (52, 30, 14)
_STONE: drawing.Colour = (206, 210, 218)
_DOOR: drawing.Colour = (255, 214, 120)


def draw_barriers(image: Image.Image, scene: Scene, frame: Frame) -> list[str]:
    """Returns the kinds that it drew, for the legend."""
    pen, state, barriers = ImageDraw.Draw(image), scene.state, scene.building.barriers
    drawn: list[tuple[str, _Point, _Point]] = []
    for edge, barrier in barriers.items():
        one, other = sides_of(edge)
        if edge in state.gone or not (frame.shows(one) or frame.shows(other)):
            continue
        x, y = frame.corner(other)
        end = (x, y + frame.cell) if position(one)[1] == position(other)[1] else (x + frame.cell, y)
        kind = ("timber_edge" if barrier.fuel else "stone_edge") if barrier.kind == "wall" else barrier.kind
        drawn.append((f"open_{kind}" if edge in state.open else kind, (x, y), end))
    drawn.sort(key=lambda it: not it[0].endswith("edge"))  # doors lie over the ends of walls
    for stroke in drawn:
        _draw(pen, *stroke, max(1.5, frame.cell / 14))
    return list(dict.fromkeys(kind for kind, _, _ in drawn))


def barrier_swatch(kind: str, size: int) -> Image.Image:
    """A wall, door or window on a patch of floor, for the legend."""
    image = Image.new("RGB", (size, size), (152, 106, 64))
    y = size * (0.2 if kind.startswith("open") else 0.5)
    _draw(ImageDraw.Draw(image), kind, (0, y), (size, y), size / 10)
    return image


def _draw(pen: ImageDraw.ImageDraw, kind: str, start: _Point, end: _Point, half: float) -> None:
    (x1, y1), (x2, y2) = start, end
    if kind.endswith("edge"):
        colour = _TIMBER if kind == "timber_edge" else _STONE
        pen.rectangle((x1 - half, y1 - half, x2 + half, y2 + half), colour)
        if kind == "stone_edge":
            pen.line([start, end], drawing.SLATE, int(half))
        return
    colour = drawing.SKY if kind.endswith("window") else _DOOR
    if kind.startswith("open"):  # swung on its hinge
        along, across = (x2 - x1, y2 - y1), (y2 - y1, x2 - x1)
        leaf = [start, (x1 + 0.45 * along[0] + 0.6 * across[0], y1 + 0.45 * along[1] + 0.6 * across[1])]
        pen.line(leaf, drawing.DARK, int(2 * half) + 3)
        pen.line(leaf, colour, int(2 * half) - 1)
        return
    dx, dy = (half * 1.5, -half / 2) if x1 == x2 else (-half / 2, half * 1.5)
    pen.rectangle((x1 - dx, y1 - dy, x2 + dx, y2 + dy), colour, drawing.DARK, 2 if half > 2 else 1)
