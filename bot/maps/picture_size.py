"""How many squares a picture is: by the GM's word or by its file's name, held against its shape."""

import re
from typing import Literal, NamedTuple

from bot.maps.plan import check_size
from bot.parsing.measures import BY
from bot.parsing.text import folded
from bot.wording.vocabulary import any_of
from rules.fire.model.grid import LARGEST_MAP
from rules.refusal import Refusal

Size = tuple[int, int]  # across and down, in squares or in pixels

# A picture fits some squares if it is out by no more than this part of one. Then every width has a height that fits.
MOST_MISFIT = 0.5
# A picture that has been scaled no longer has the pixels to a square that its name gives, and is seldom this close.
_NEARLY_WHOLE = 0.05
_FEWEST_PIXELS_A_SQUARE = 20
_SHORTEST_SIDE_IN_A_NAME = 3  # `1x1` is the inches of a square, and `2x2` the pages to print
_USUAL_PIXELS_A_SQUARE = (70, 140, 100, 72, 50, 150, 200, 256, 300)
_USUAL_LONGER_SIDES = (20, 30, 40, LARGEST_MAP)
_MOST_SUGGESTED = 3

_WORD_ENDS = r"(?![^\W\d])"
# `25x30`, `25 × 30`, `25-x-30`, `25w x 30h`; but not `8.5x11`, or `100x150ft`.
_PAIR = re.compile(
    rf"(?<![0-9])(?<![0-9][.,])([0-9]{{1,5}})w?[ -]?{BY}[ -]?([0-9]{{1,5}})(?![0-9])"
    rf"(?![.,]5(?![0-9])| ?{any_of('maps.not_squares')}{_WORD_ENDS})"
)
# Any two figures, such as `700 x 500`, whose second is not the pixels to a square even if `px` follows.
_ANY_PAIR = re.compile(rf"(?<![0-9])[0-9]++w?[ -]?{BY}[ -]?[0-9]+")
# `70ppi`, `140 dpi`
_PER_SQUARE = re.compile(rf"(?<![0-9])([0-9]{{2,3}})[ -]?{any_of('maps.per_square')}{_WORD_ENDS}")


class Measured(NamedTuple):
    """A picture's squares, and what told them. They are `turned` if they were given down and then across."""

    squares: Size
    source: Literal["size", "name", "pixels"]
    turned: bool = False


def misfit(pixels: Size, width: float, height: float) -> float:
    """By how many squares a picture's shorter side is out, when its longer side is made to fit."""
    across, down = pixels
    return abs(down * width / across - height) if across >= down else abs(across * height / down - width)


def written(size: Size) -> str:
    """A size as it may be typed: `25x30`."""
    return f"{size[0]}x{size[1]}"


def measure(pixels: Size, name: str, size: Size | None) -> Measured:
    """Find a picture's squares. Refuses figures that do not fit it, and asks if there are none or they are in doubt."""
    if size:
        if fitted := _either_way_round(size, pixels):
            return Measured(fitted, "size", turned=fitted != size)
        raise _wrong_shape(size, pixels)
    name = folded(name)
    pairs = [(int(across), int(down)) for across, down in _PAIR.findall(name)]
    pairs = [pair for pair in pairs if _may_be_squares(pair, pixels)]
    fitting = {fitted for pair in pairs if (fitted := _either_way_round(pair, pixels))}
    per_square = _PER_SQUARE.findall(_ANY_PAIR.sub(" ", name))
    by_pixels = {whole for each in per_square if (whole := _whole_squares(pixels, int(each)))}
    found = (fitting & by_pixels) or fitting or by_pixels
    if len(found) == 1:
        (squares,) = found
        check_size(*squares)
        return (
            Measured(squares, "name", turned=squares not in pairs) if fitting else Measured(squares, "pixels")
        )
    if pairs and not found:
        raise _wrong_shape(pairs[0], pixels)
    raise Refusal("picture-needs-size", pixels=written(pixels), sizes=_suggested(pixels, sorted(found)))


def _may_be_squares(pair: Size, pixels: Size) -> bool:
    """Whether two figures in a name may count squares, and not the pixels of this picture or of a larger copy."""
    too_many = max(pair) > LARGEST_MAP and max(pair) * _FEWEST_PIXELS_A_SQUARE > max(pixels)
    return min(pair) >= _SHORTEST_SIDE_IN_A_NAME and not too_many


def _either_way_round(squares: Size, pixels: Size) -> Size | None:
    """The squares, or the same turned round, if either fits the picture."""
    width, height = squares
    best = min(squares, (height, width), key=lambda size: misfit(pixels, *size))
    return best if misfit(pixels, *best) <= MOST_MISFIT else None


def _whole_squares(pixels: Size, per_square: int) -> Size | None:
    """The squares that a picture has at so many pixels each, if they come out whole."""
    if per_square < _FEWEST_PIXELS_A_SQUARE or per_square > min(pixels):
        return None
    across, down = (side / per_square for side in pixels)
    whole = all(abs(side - round(side)) <= _NEARLY_WHOLE for side in (across, down))
    return (round(across), round(down)) if whole else None


def _wrong_shape(squares: Size, pixels: Size) -> Refusal:
    """A refusal that suggests keeping either the width or the height."""
    width, height = squares
    near = [_scaled(pixels, width / pixels[0]), _scaled(pixels, height / pixels[1])]
    return Refusal(
        "picture-shape", size=written(squares), pixels=written(pixels), sizes=_suggested(pixels, near)
    )


def _suggested(pixels: Size, likeliest: list[Size]) -> tuple[str, ...]:
    """A few sizes that fit: the `likeliest`, then those at the usual pixels to a square, or else any of its shape."""
    usual = filter(None, (_whole_squares(pixels, each) for each in _USUAL_PIXELS_A_SQUARE))
    of_its_shape = (_scaled(pixels, side / max(pixels)) for side in _USUAL_LONGER_SIDES)

    def fits(size: Size) -> bool:
        return max(size) <= LARGEST_MAP and misfit(pixels, *size) <= MOST_MISFIT

    sizes = list(filter(fits, [*likeliest, *usual])) or list(filter(fits, of_its_shape))
    return tuple(map(written, dict.fromkeys(sizes)))[:_MOST_SUGGESTED]


def _scaled(pixels: Size, factor: float) -> Size:
    across, down = pixels
    return max(1, round(across * factor)), max(1, round(down * factor))
