"""The edges of a picture beyond which the map goes on."""

from PIL import Image, ImageDraw
from PIL.Image import Transpose

from bot.pictures import drawing
from bot.pictures.frame import Frame, extents_of
from bot.pictures.kept import kept
from rules.fire.model.building import Building

_DEPTH = 20  # pixels over which an edge fades
_SMALL_DEPTH = 7  # the same, on a small storey
_SMOOTH = 3  # it is drawn so many times too large, and then shrunk


def draw_cut_edges(image: Image.Image, building: Building, frame: Frame) -> None:
    """Fade out each edge at which the storey is cropped, under arrowheads that point to the rest."""
    whole = extents_of(building)[frame.storey]
    shown = frame.extent
    left, top, right, bottom = frame.box
    depth = _SMALL_DEPTH if frame.is_small else int(_DEPTH * frame.zoom)

    def fade(corner: tuple[int, int], length: int, turn: Transpose) -> None:
        edge = _faded_edge(length, depth, turn)
        image.paste(edge, corner, edge)

    if shown.top > whole.top:
        fade((left, top), right - left, Transpose.FLIP_LEFT_RIGHT)
    if shown.left > whole.left:
        fade((left, top), bottom - top, Transpose.ROTATE_90)
    if shown.xs.stop < whole.xs.stop:
        fade((right - depth, top), bottom - top, Transpose.ROTATE_270)
    if shown.ys.stop < whole.ys.stop:
        fade((left, bottom - depth), right - left, Transpose.ROTATE_180)


@kept
def _faded_edge(length: int, depth: int, turn: Transpose) -> Image.Image:
    """A strip that fades to the paper at its top, with three arrowheads that point up; then turned."""
    width, height = length * _SMOOTH, depth * _SMOOTH
    edge = Image.new("RGBA", (width, height))
    pen = ImageDraw.Draw(edge)
    for y in range(height):
        opacity = int(255 * (1 - y / height) ** 1.2)
        pen.line([(0, y), (width, y)], (*drawing.PAPER, opacity))
    for x in (width / 6, width / 2, width * 5 / 6):
        arrowhead = [(x - height * 0.7, height * 0.75), (x, height * 0.05), (x + height * 0.7, height * 0.75)]
        pen.polygon(arrowhead, fill=drawing.TEXT, outline=drawing.DARK, width=_SMOOTH)
    return edge.reduce(_SMOOTH).transpose(turn)
