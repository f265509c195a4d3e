"""Line and bar charts."""

from collections.abc import Callable, Iterator, Sequence
from itertools import count
from math import ceil

from msgspec import Struct
from PIL import Image, ImageDraw

from bot.pictures import drawing

_LEFT, _RIGHT, _TOP = 84, 30, 56
_LETTERING, _ROW = 23, 28
_SMOOTH = 2


class Line(Struct, frozen=True):
    name: str
    colour: drawing.Colour
    points: Sequence[tuple[float, float]]


class Mark(Struct, frozen=True):
    """An upright line at `x`, with its name above it in the same colour."""

    x: float
    name: str
    colour: drawing.Colour = drawing.TEXT


def line_chart(
    title: str,
    x_name: str,
    lines: Sequence[Line],
    marks: Sequence[Mark] = (),
    *,
    write: Callable[[float], str] | None = None,
    height: int = 400,
) -> Image.Image:
    """Lines over shared axes, with the vertical one starting at zero. `marks` go from left to right.

    Its values are counts, unless there is a way to `write` them.
    """
    xs, ys = zip(*(point for line in lines for point in line.points), strict=True)
    first, last = min(xs), max(max(xs), min(xs) + 1)
    highest = max(ys) if write and max(ys) else max(*ys, 1)
    y_step = _tick_step(highest, 5 if height > 260 else 3, -2 if write else 0)
    y_ticks: list[float] = [n * y_step for n in range(ceil(highest / y_step) + 1)]

    def across(x: float) -> float:
        return _LEFT + float((x - first) / (last - first)) * (drawing.WIDTH - _LEFT - _RIGHT)

    labels = _labels([(across(mark.x), mark.name) for mark in marks if mark.name])
    upper = _TOP + 8 + _ROW * len({row for _, row in labels})
    lower = height - (68 if x_name else 40)

    def at(x: float, y: float) -> tuple[float, float]:
        return across(x), lower - y / y_ticks[-1] * (lower - upper)

    large = Image.new("RGB", (drawing.WIDTH * _SMOOTH, height * _SMOOTH), drawing.PAPER)

    def stroke(points: Sequence[tuple[float, float]], colour: drawing.Colour, width: int) -> None:
        scaled = [(x * _SMOOTH, y * _SMOOTH) for x, y in points]
        ImageDraw.Draw(large).line(
            scaled, colour, width * _SMOOTH, joint="curve" if len(points) < 200 else None
        )

    for y in y_ticks:
        stroke([at(first, y), at(last, y)], drawing.RULE, 1)
    for mark in marks:
        stroke([(across(mark.x), upper - 6), at(mark.x, 0)], mark.colour, 2)
    # Each line is thinner than the one beneath, so that none hides another.
    for index, line in enumerate(lines):
        stroke([at(x, y) for x, y in line.points], line.colour, max(4, 3 + len(lines) - index))

    image = large.reduce(_SMOOTH)
    drawing.write(image, (20, 24), title, 26, align=0, bold=True)
    for y in y_ticks:
        tick = write(y) if write else str(y)
        drawing.write(image, (_LEFT - 10, at(first, y)[1]), tick, _LETTERING, drawing.FAINT, align=1)
    x_step = int(_tick_step(last - first, 7))
    for x in range(int(-(-first // x_step)) * x_step, int(last) + 1, x_step):
        drawing.write(image, (across(x), lower + 22), str(x), _LETTERING, drawing.FAINT)
    drawing.write(image, (drawing.WIDTH - _RIGHT, lower + 50), x_name, _LETTERING, drawing.FAINT, align=1)
    for mark, (left, row) in zip((it for it in marks if it.name), labels, strict=True):
        drawing.write(image, (left, upper - 22 - _ROW * row), mark.name, _LETTERING, mark.colour, align=0)
    if len(lines) == 1:
        return image
    keys = [(Image.new("RGB", (28, 10), line.colour), line.name) for line in lines]
    return drawing.stacked(image, drawing.legend(keys, drawing.WIDTH))


def _labels(marks: Sequence[tuple[float, str]]) -> list[tuple[float, int]]:
    """The left end and the row of each mark's name: above the plot, where no line runs, and clear of the others."""
    widths = [drawing.text_width(name, _LETTERING) for _, name in marks]
    gap, end = 24, drawing.WIDTH - 12
    lefts = [max(12, min(x - width / 2, end - width)) for (x, _), width in zip(marks, widths, strict=True)]
    if sum(widths) + gap * len(widths) > end:
        return [(left, row) for row, left in enumerate(lefts)]
    for n in range(1, len(lefts)):
        overlap = max(0, lefts[n - 1] + widths[n - 1] + gap - lefts[n])
        room_before, room_after = lefts[n - 1] - 12, end - widths[n] - lefts[n]
        back = min(room_before, max(overlap / 2, overlap - room_after))
        lefts[n - 1] -= back
        lefts[n] += overlap - back
    return [(left, 0) for left in lefts]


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


def _tick_step(span: float, most: int, least_power: int = 0) -> float:
    steps: Iterator[float] = (unit * 10**power for power in count(least_power) for unit in (1, 2, 5))
    return next(step for step in steps if step * most >= span)
