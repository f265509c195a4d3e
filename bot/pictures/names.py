"""The names of rooms, each put where it hides least."""

from collections.abc import Iterator, Mapping, Sequence, Set
from math import ceil
from typing import NamedTuple

from PIL import Image, ImageDraw

from bot.pictures import drawing
from bot.pictures.frame import Frame
from bot.pictures.kept import kept
from bot.pictures.sprites import centred
from bot.wording import Words, room_title
from rules.fire import Building, Square, position, square_at

_SIZES = (26, 23, 20)
_NARROWEST = 0.84  # lettering is squeezed so far before it is made smaller
_MOST_SPOTS, _MOST_LABELS, _LONGEST = 24, 60, 40
_OUTLINE, _PADDING = 3, 8


class Spot(NamedTuple):
    """Where and how a name fits, with the squares that it would lie on."""

    text: str
    size: int
    most_width: int
    x: float
    y: float
    squares: tuple[Square, ...]


Label = list[Spot]  # the best first


def labels_of(building: Building, frame: Frame, stairs: Set[Square], say: Words) -> list[Label]:
    """The spots for each named room in view, as large as fit and from its middle outwards."""
    labels: list[Label] = []
    for room in building.rooms:
        if not room.name or len(labels) == _MOST_LABELS:
            continue
        free, name = set(filter(frame.shows, room.squares)) - stairs, room_title(room.name, say)
        if free and 0 < len(name) <= _LONGEST and drawing.can_letter(name):
            spots = [
                spot
                for size in _SIZES[frame.cell < 40 :]
                for text in _wrappings(name)
                for spot in _spots(text, int(size * frame.zoom), free, frame)
            ]
            labels.append(spots)
    return labels


def draw_names(
    image: Image.Image, labels: Sequence[Label], taken: Set[Square], worth: Mapping[Square, int]
) -> None:
    """A name never lies on what is `taken`. `worth` says how much is lost by covering any other square."""
    for label in labels:
        best, least = None, 0
        for spot in label:
            if best and least <= label[0].size - spot.size:
                break
            if taken.isdisjoint(spot.squares):
                lost = sum([worth.get(square, 0) for square in spot.squares]) + label[0].size - spot.size
                if best is None or lost < least:
                    best, least = spot, lost
        if best:
            centred(image, _lettered(best.text, best.size, best.most_width), best.x, best.y)


def _wrappings(name: str) -> Iterator[str]:
    yield name
    if spaces := [index for index, sign in enumerate(name) if sign == " "]:
        middle = min(spaces, key=lambda index: abs(2 * index - len(name)))
        yield f"{name[:middle]}\n{name[middle + 1 :]}"


def _spots(text: str, size: int, free: Set[Square], frame: Frame) -> list[Spot]:
    lines = text.split("\n")
    columns = ceil(
        (max(drawing.text_width(line, size) for line in lines) * _NARROWEST + _PADDING) / frame.cell
    )
    rows = ceil(size * (len(lines) - 0.2) / frame.cell)
    places = list(map(position, free))
    across, down = ((min(axis) + max(axis) + 1) / 2 for axis in zip(*places, strict=True))
    places.sort(key=lambda at: (abs(at[0] + columns / 2 - across) + abs(at[1] + rows / 2 - down), at))
    spots = []
    for left, top in places[: 10 * _MOST_SPOTS]:
        squares = [square_at(left + x, top + y, frame.storey) for y in range(rows) for x in range(columns)]
        if all(square in free for square in squares):
            x, y = frame.corner(squares[0])
            spots.append(
                Spot(
                    text,
                    size,
                    columns * frame.cell - _PADDING,
                    x + columns * frame.cell / 2,
                    y + rows * frame.cell / 2,
                    (*squares,),
                )
            )
    return spots[:_MOST_SPOTS]


@kept
def _lettered(text: str, size: int, most_width: int) -> Image.Image:
    lines = text.split("\n")
    width = max(drawing.text_width(line, size) for line in lines) + 2 * _OUTLINE
    image = Image.new("RGBA", (width, size * len(lines) + size // 2 + _OUTLINE), (*drawing.DARK, 0))
    pen = ImageDraw.Draw(image)
    for ink, outline in (((*drawing.DARK, 215), _OUTLINE), ((255, 248, 232, 255), 0)):
        for row, line in enumerate(lines):
            at = width / 2, image.height / 2 + (row - (len(lines) - 1) / 2) * size * 0.95 - 1
            pen.text(at, line, ink, drawing.font(size), "mm", stroke_width=outline)
    return image.resize((min(width, most_width + _OUTLINE), image.height), Image.Resampling.HAMMING)
