"""Line and bar charts."""

from collections.abc import Iterator, Sequence
from itertools import count

from msgspec import Struct
from PIL import Image, ImageDraw

from bot.pictures import drawing

_LEFT, _RIGHT, _TOP = 74, 30, 56
_SMOOTH = 2


class Line(Struct, frozen=True):
    name: str
    colour: drawing.Colour
    points: Sequence[tuple[float, float]]


class Mark(Struct, frozen=True):
    """An upright line at `x`, with a word on it."""

    x: float
    name: str


def line_chart(
    title: str,
    x_name: str,
    lines: Sequence[Line],
    marks: Sequence[Mark] = (),
    *,
    unit: str = "",
    height: int = 400,
) -> Image.Image:
    """Lines over shared axes, with the vertical one starting at zero."""
    xs, ys = zip(*(point for line in lines for point in line.points), strict=True)
    first, last = min(xs), max(max(xs), min(xs) + 1)
    y_step = _tick_step(max(*ys, 1), 5)
    top = -(-max(*ys, 1) // y_step) * y_step
    upper, lower = _TOP + 26 * len(marks), height - 66

    def at(x: float, y: float) -> tuple[float, float]:
        across = (x - first) / (last - first) * (drawing.WIDTH - _LEFT - _RIGHT)
        return _LEFT + across, lower - y / top * (lower - upper)

    large = Image.new("RGB", (drawing.WIDTH * _SMOOTH, height * _SMOOTH), drawing.PAPER)

    def stroke(points: Sequence[tuple[float, float]], colour: drawing.Colour, width: int) -> None:
        scaled = [(x * _SMOOTH, y * _SMOOTH) for x, y in points]
        ImageDraw.Draw(large).line(
            scaled, colour, width * _SMOOTH, joint="curve" if len(points) < 200 else None
        )

    y_ticks = range(0, int(top) + 1, y_step)
    for y in y_ticks:
        stroke([at(first, y), at(last, y)], drawing.RULE, 1)
    for row, mark in enumerate(marks):
        stroke([(at(mark.x, 0)[0], _TOP - 12 + 26 * row), at(mark.x, 0)], drawing.FAINT, 2)
    # Each line is thinner than the one beneath, so that none hides another.
    for index, line in enumerate(lines):
        stroke([at(x, y) for x, y in line.points], line.colour, max(3, 2 + len(lines) - index))

    image = large.reduce(_SMOOTH)
    drawing.write(image, (20, 24), title, 24, align=0, bold=True)
    for y in y_ticks:
        drawing.write(image, (_LEFT - 8, at(first, y)[1]), f"{y}{unit}", 20, drawing.FAINT, align=1)
    x_step = _tick_step(last - first, 7)
    for x in range(int(-(-first // x_step)) * x_step, int(last) + 1, x_step):
        drawing.write(image, (at(x, 0)[0], lower + 20), str(x), 20, drawing.FAINT)
    drawing.write(image, (drawing.WIDTH - _RIGHT, lower + 48), x_name, 20, drawing.FAINT, align=1)
    for row, mark in enumerate(marks):
        left = at(mark.x, 0)[0]
        flip = left + drawing.text_width(mark.name, 20) + 16 > drawing.WIDTH
        drawing.write(
            image, (left + (-7 if flip else 7), _TOP + 26 * row), mark.name, 20, align=flip, outlined=True
        )
    if len(lines) == 1:
        return image
    keys = [(Image.new("RGB", (28, 8), line.colour), line.name) for line in lines]
    return drawing.stacked(image, drawing.legend(keys, drawing.WIDTH, 22))


def bar_chart(title: str, bars: Sequence[tuple[str, drawing.Colour, int]]) -> Image.Image:
    """One horizontal bar for each name, colour and count."""
    image = Image.new("RGB", (drawing.WIDTH, 60 + 42 * len(bars)), drawing.PAPER)
    drawing.write(image, (20, 26), title, 24, align=0, bold=True)
    left = 32 + max(drawing.text_width(name, 22) for name, _, _ in bars)
    scale = (drawing.WIDTH - left - 84) / max(value for _, _, value in bars)
    for row, (name, colour, value) in enumerate(bars):
        y = 72 + 42 * row
        drawing.write(image, (left - 12, y), name, 22, align=1)
        ImageDraw.Draw(image).rectangle((left, y - 15, left + max(2, value * scale), y + 15), colour)
        drawing.write(image, (left + value * scale + 10, y), str(value), 22, align=0, bold=True)
    return image


def _tick_step(span: float, most: int) -> int:
    steps: Iterator[int] = (unit * 10**power for power in count() for unit in (1, 2, 5))
    return next(step for step in steps if step * most >= span)
