"""Characters on the map, and the ways that they went."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise
from math import cos, pi, sin

from PIL import Image, ImageDraw

from bot.pictures import drawing
from bot.pictures.frame import Frame
from bot.pictures.kept import kept
from bot.pictures.sprites import centred, shadowed, sprite, tongue
from rules.fire import OUTSIDE, Character, Square, name_parts

# A face, a rim and lettering. Each look also has a mark of its own, so that none depends on colour.
_LOOKS: dict[str, tuple[drawing.Colour, drawing.Colour, drawing.Colour]] = {
    "awake": ((255, 253, 246), (28, 84, 176), drawing.DARK),
    "asleep": ((44, 62, 128), (176, 200, 250), drawing.TEXT),
    "unconscious": ((150, 30, 36), (255, 226, 220), drawing.TEXT),
    "dead": ((22, 22, 26), (150, 152, 160), drawing.TEXT),
}
_BYSTANDER = ((232, 220, 176), (52, 104, 60), drawing.DARK)
TOKEN_KEYS = ("dead", "unconscious", "asleep", "alight", "bystander")
_MOST_FANNED, _SMALLEST = 5, 28
_CANVAS, _DISC = 180, 112


def token_labels(characters: Sequence[Character]) -> dict[int, str]:
    """A name's first two letters or, where those would not tell it apart, the character's number. `Guest 3` is `G3`."""
    initials = {character.id: _initials(character.name) for character in characters}
    uses = Counter(initials.values())
    return {
        who: label
        if uses[label] == 1 and label[0].isalpha() and label.isalnum() and drawing.can_letter(label)
        else str(who % 100)
        for who, label in initials.items()
    }


def _initials(name: str) -> str:
    number = name_parts(name)[1]
    return name[0].upper() + number if 0 < len(number) <= 2 else name[:2].title()


def draw_tokens(image: Image.Image, characters: Sequence[Character], frame: Frame) -> list[str]:
    """Draw the characters who are in view. Returns what the legend may explain of them."""
    labels, keys = token_labels(characters), []
    crowds: dict[Square, list[Character]] = {}
    for character in sorted(characters, key=lambda it: (not it.alight, not it.alive, it.bystander)):
        if character.at != OUTSIDE and frame.shows(character.at):
            crowds.setdefault(character.at, []).append(character)
    for square, crowd in crowds.items():
        (x, y), count = frame.centre(square), min(len(crowd), _MOST_FANNED)
        size = max(int(_SMALLEST * frame.zoom), int(frame.cell * (0.92 if count == 1 else 0.7)))
        reach = 0 if count == 1 else size * 0.44 / sin(pi / count)
        for index, it in enumerate(crowd[:count]):
            if index == count - 1 and len(crowd) > count:
                token = _token(f"+{len(crowd) - index}", size, "awake", False, False)
            else:
                token = _token(labels[it.id], size, _look(it), it.bystander, it.alight)
                keys += [_look(it), *["bystander"] * it.bystander, *["alight"] * it.alight]
            turn = 2 * pi * index / count - 3 * pi / 4
            centred(image, token, x + reach * cos(turn), y + reach * sin(turn))
    return [key for key in keys if key in TOKEN_KEYS]


def draw_routes(image: Image.Image, routes: Iterable[Sequence[Square]], frame: Frame) -> bool:
    """A dotted line from a ring where each walk began. Returns whether any is in view."""
    step, start = sprite("step", max(7, frame.cell // 4)), sprite("start", max(11, frame.cell * 2 // 5))
    dots, drawn = 3 if frame.cell >= 36 else 2, False
    for route in routes:
        points = [frame.centre(at) if at != OUTSIDE and frame.shows(at) else None for at in route]
        for one, other in pairwise(points):
            if one and other:
                drawn = True
                for share in (n / dots for n in range(1, dots + 1)):
                    centred(image, step, *(a + (b - a) * share for a, b in zip(one, other, strict=True)))
        if len(points) > 1 and points[0]:
            centred(image, start, *points[0])
    return drawn


def token_swatch(key: str, size: int) -> Image.Image:
    """A token of one of `TOKEN_KEYS`, for the legend."""
    return _token("", size * 3 // 4, key if key in _LOOKS else "awake", key == "bystander", key == "alight")


def _look(character: Character) -> str:
    if not character.conscious:
        return "unconscious" if character.alive else "dead"
    return "asleep" if character.asleep else "awake"


@kept
def _token(label: str, size: int, look: str, bystander: bool, alight: bool) -> Image.Image:
    """A disc, or a square for a bystander; `size` is without its flames or its badge."""
    image, middle, radius = Image.new("RGBA", (_CANVAS, _CANVAS)), _CANVAS // 2, _DISC // 2
    pen = ImageDraw.Draw(image)
    face, rim, ink = _BYSTANDER if bystander and look == "awake" else _LOOKS[look]
    if alight:
        for x, foot, height, lean in (
            (-46, 44, 100, -24),
            (46, 44, 104, 24),
            (-24, 6, 88, -14),
            (26, 6, 90, 14),
            (0, 0, 90, 4),
        ):
            tongue(pen, middle + x, middle + foot, 38, height, lean)
        rim = (240, 92, 14)
    for inset, colour in ((0, drawing.DARK), (4, rim), (12, face)):
        low, high = middle - radius + inset + 3 * bystander, middle + radius - inset - 3 * bystander
        pen.rounded_rectangle((low, low, high, high), 22 - inset if bystander else radius, colour)
    if look == "dead":
        for way in (-1, 1):
            pen.line([(middle - 48, middle - 48 * way), (middle + 48, middle + 48 * way)], drawing.DARK, 24)
        for way in (-1, 1):
            pen.line(
                [(middle - 45, middle - 45 * way), (middle + 45, middle + 45 * way)], (232, 228, 220), 14
            )
        pen.text(
            (middle, middle + 30), label, ink, drawing.font(44, True), "mm", stroke_width=7, stroke_fill=face
        )
    else:
        pen.text((middle, middle), label, ink, drawing.font(58 if len(label) < 3 else 46, True), "mm")
    if look in ("asleep", "unconscious"):
        x, y = middle + 46, middle - 46
        pen.circle((x, y), 29, drawing.TEXT, drawing.DARK, 4)
        if look == "asleep":
            pen.text((x, y), "Z", face, drawing.font(46, True), "mm")
        else:
            pen.line([(x - 18, y), (x + 18, y)], face, 13)
            pen.line([(x, y - 18), (x, y + 18)], face, 13)
    side = size * _CANVAS // _DISC
    return shadowed(image).resize((side, side), Image.Resampling.HAMMING)
