"""The edges of a picture beyond which the map goes on."""

from PIL import Image, ImageDraw

from bot.pictures import drawing
from bot.pictures.frame import Frame, extents_of
from bot.pictures.kept import kept
from rules.fire import Building

_DEPTH, _SMOOTH = 20, 3


def draw_cut_edges(image: Image.Image, building: Building, frame: Frame) -> None:
    """Each such edge fades out, under arrowheads that point to the rest."""
    whole, (left, top, right, bottom) = extents_of(building)[frame.storey], frame.box
    depth, turn = int(_DEPTH * frame.zoom), Image.Transpose
    across, down = right - left, bottom - top
    for cut, length, way, corner in (
        (frame.top > whole.top, across, turn.FLIP_LEFT_RIGHT, (left, top)),
        (frame.left > whole.left, down, turn.ROTATE_90, (left, top)),
        (
            frame.left + frame.columns < whole.left + whole.columns,
            down,
            turn.ROTATE_270,
            (right - depth, top),
        ),
        (frame.top + frame.rows < whole.top + whole.rows, across, turn.ROTATE_180, (left, bottom - depth)),
    ):
        if cut:
            edge = _edge(length, depth, way)
            image.paste(edge, corner, edge)


@kept
def _edge(length: int, depth: int, way: Image.Transpose) -> Image.Image:
    width, height = length * _SMOOTH, depth * _SMOOTH
    edge = Image.new("RGBA", (width, height))
    pen = ImageDraw.Draw(edge)
    for y in range(height):
        pen.line([(0, y), (width, y)], (*drawing.PAPER, int(255 * (1 - y / height) ** 1.2)))
    for x in (width / 6, width / 2, width * 5 / 6):
        points = [(x - height * 0.7, height * 0.75), (x, height * 0.05), (x + height * 0.7, height * 0.75)]
        pen.polygon(points, drawing.TEXT, drawing.DARK, _SMOOTH)
    return edge.reduce(_SMOOTH).transpose(way)
