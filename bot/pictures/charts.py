"""Line and bar charts."""

from collections.abc import Callable, Iterator, Sequence
from itertools import count, pairwise
from math import ceil

from msgspec import Struct
from msgspec.structs import replace
from PIL import Image, ImageDraw

from bot.pictures import drawing

# Round the plot of a line chart, in pixels.
_LEFT = 84
_RIGHT = 30
_TOP = 64
_BOTTOM = 40
_BOTTOM_WITH_A_NAME = 68
_LETTERING = 23
# The names of its marks.
_NAME_ROW = 28
_NAME_GAP = 24
_NAME_MARGIN = 12

_SMOOTH = 2  # lines are drawn so many times too large, and then shrunk
_MOST_ROUNDED_POINTS = 200  # a line of more gets no rounded joints, which are slow


class Line(Struct, frozen=True):
    """One line of a chart, through its `points` of x and y."""

    name: str
    colour: drawing.Colour
    points: Sequence[tuple[float, float]]


class Mark(Struct, frozen=True):
    """An upright line at `x`, with its name above it in the same colour."""

    x: float
    name: str
    colour: drawing.Colour = drawing.TEXT


class _Plot(Struct, frozen=True):
    """Where the values of a line chart fall in its picture."""

    first_x: float
    last_x: float
    highest_y: float
    top: int  # in pixels, as is `bottom`
    bottom: int

    def across(self, x: float) -> float:
        return _LEFT + float((x - self.first_x) / (self.last_x - self.first_x)) * (
            drawing.WIDTH - _LEFT - _RIGHT
        )

    def down(self, y: float) -> float:
        return self.bottom - y / self.highest_y * (self.bottom - self.top)


def line_chart(
    title: str,
    x_name: str,
    lines: Sequence[Line],
    marks: Sequence[Mark] = (),
    *,
    write: Callable[[float], str] | None = None,
    height: int,
) -> Image.Image:
    """Lines over shared axes, with the vertical one starting at zero. `marks` go from left to right.

    Its values are counts, unless there is a way to `write` them.
    """
    xs, ys = zip(*(point for line in lines for point in line.points), strict=True)
    y_ticks = _y_ticks(max(ys), most_steps=5 if height > 260 else 3, counts=write is None)
    bottom = height - (_BOTTOM_WITH_A_NAME if x_name else _BOTTOM)
    plot = _Plot(
        first_x=min(xs), last_x=max(*xs, min(xs) + 1), highest_y=y_ticks[-1], top=_TOP, bottom=bottom
    )
    named = [mark for mark in marks if mark.name]
    places = _places_of_names(named, plot)
    plot = replace(plot, top=_TOP + _NAME_ROW * len({row for _, row in places}))

    image = _plotted(plot, lines, marks, y_ticks, height)
    drawing.write(image, (20, 24), title, size=26, align=drawing.LEFT, bold=True)
    for y in y_ticks:
        label = write(y) if write else str(y)
        drawing.write(
            image, (_LEFT - 10, plot.down(y)), label, _LETTERING, drawing.FAINT, align=drawing.RIGHT
        )
    for x in _x_ticks(plot):
        drawing.write(image, (plot.across(x), bottom + 22), str(x), _LETTERING, drawing.FAINT)
    corner = (drawing.WIDTH - _RIGHT, bottom + 50)
    drawing.write(image, corner, x_name, _LETTERING, drawing.FAINT, align=drawing.RIGHT)
    for mark, (left, row) in zip(named, places, strict=True):
        at = (left, plot.top - 22 - _NAME_ROW * row)
        drawing.write(image, at, mark.name, _LETTERING, mark.colour, align=drawing.LEFT)
    if len(lines) == 1:
        return image
    keys = [(Image.new("RGB", (28, 10), line.colour), line.name) for line in lines]
    return drawing.stacked(image, drawing.legend(keys, drawing.WIDTH))


def bar_chart(title: str, bars: Sequence[tuple[str, drawing.Colour, int]]) -> Image.Image:
    """One horizontal bar for each name, colour and count."""
    row_height = 42
    half_a_bar = 15
    room_for_a_count = 84
    size = 22
    image = Image.new("RGB", (drawing.WIDTH, 60 + row_height * len(bars)), drawing.PAPER)
    pen = ImageDraw.Draw(image)
    drawing.write(image, (20, 26), title, size=24, align=drawing.LEFT, bold=True)
    left = 32 + max(drawing.text_width(name, size) for name, _, _ in bars)
    scale = (drawing.WIDTH - left - room_for_a_count) / max(value for _, _, value in bars)
    for row, (name, colour, value) in enumerate(bars):
        y = 72 + row_height * row
        length = value * scale
        drawing.write(image, (left - 12, y), name, size, align=drawing.RIGHT)
        pen.rectangle((left, y - half_a_bar, left + max(2, length), y + half_a_bar), colour)
        drawing.write(image, (left + length + 10, y), str(value), size, align=drawing.LEFT, bold=True)
    return image


def _plotted(
    plot: _Plot, lines: Sequence[Line], marks: Sequence[Mark], y_ticks: Sequence[float], height: int
) -> Image.Image:
    """A line chart's rules, marks and lines, with no lettering."""
    large = Image.new("RGB", (drawing.WIDTH * _SMOOTH, height * _SMOOTH), drawing.PAPER)
    pen = ImageDraw.Draw(large)

    def stroke(pixels: Sequence[tuple[float, float]], colour: drawing.Colour, width: int) -> None:
        enlarged = [(x * _SMOOTH, y * _SMOOTH) for x, y in pixels]
        pen.line(
            enlarged, colour, width * _SMOOTH, joint="curve" if len(pixels) < _MOST_ROUNDED_POINTS else None
        )

    for y in y_ticks:
        stroke([(plot.across(x), plot.down(y)) for x in (plot.first_x, plot.last_x)], drawing.RULE, width=1)
    for mark in marks:
        stroke([(plot.across(mark.x), y) for y in (plot.top - 6, plot.bottom)], mark.colour, width=2)
    for index, line in enumerate(lines):
        # Each line is thinner than the one beneath, so that none hides another.
        width = 3 + len(lines) - index
        stroke([(plot.across(x), plot.down(y)) for x, y in line.points], line.colour, width)
    return large.reduce(_SMOOTH)


def _places_of_names(marks: Sequence[Mark], plot: _Plot) -> list[tuple[float, int]]:
    """The left end and the row of each mark's name: above the plot, where no line runs, and clear of the others."""
    end = drawing.WIDTH - _NAME_MARGIN
    widths = [drawing.text_width(mark.name, _LETTERING) for mark in marks]
    lefts = [
        max(_NAME_MARGIN, min(plot.across(mark.x) - width / 2, end - width))
        for mark, width in zip(marks, widths, strict=True)
    ]
    if sum(widths) + _NAME_GAP * len(widths) > end:  # too long for one row, so each gets its own
        return [(left, row) for row, left in enumerate(lefts)]
    # Two names that overlap are pushed apart: equally, unless one of them meets the margin.
    for one, other in pairwise(range(len(lefts))):
        overlap = max(0, lefts[one] + widths[one] + _NAME_GAP - lefts[other])
        room_before = lefts[one] - _NAME_MARGIN
        room_after = end - widths[other] - lefts[other]
        back = min(room_before, max(overlap / 2, overlap - room_after))
        lefts[one] -= back
        lefts[other] += overlap - back
    return [(left, 0) for left in lefts]


def _y_ticks(highest: float, *, most_steps: int, counts: bool) -> list[float]:
    """Round values from 0 to at least the highest. For `counts` they are whole, and else as fine as hundredths."""
    if counts or not highest:
        highest = max(highest, 1)
    step = _round_step(highest, most_steps, least_power=0 if counts else -2)
    return [index * step for index in range(ceil(highest / step) + 1)]


def _x_ticks(plot: _Plot) -> range:
    """The round, whole values that lie along the plot."""
    step = int(_round_step(plot.last_x - plot.first_x, most_steps=7))
    return range(ceil(plot.first_x / step) * step, int(plot.last_x) + 1, step)


def _round_step(span: float, most_steps: int, least_power: int = 0) -> float:
    """The least of 1, 2, 5, 10, 20… that covers a span in so many steps. They begin at 10 to the `least_power`."""
    steps: Iterator[float] = (unit * 10**power for power in count(least_power) for unit in (1, 2, 5))
    return next(step for step in steps if step * most_steps >= span)
