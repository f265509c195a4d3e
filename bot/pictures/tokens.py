"""Characters on the map, and the ways that they went."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from math import cos, pi, sin
from typing import NamedTuple

from PIL import Image, ImageDraw

from bot.pictures import drawing
from bot.pictures.frame import Frame
from bot.pictures.kept import kept
from bot.pictures.sprites import centred, draw_tongue, shadowed, sprite
from rules.fire.model.character import Character, Role
from rules.fire.model.grid import OUTSIDE, Square
from rules.fire.model.tokens import token_labels


class _Colours(NamedTuple):
    face: drawing.Colour
    rim: drawing.Colour
    lettering: drawing.Colour


# Each look also has a mark of its own, so that none depends on colour.
_LOOKS = {
    "awake": _Colours((255, 253, 246), (28, 84, 176), drawing.DARK),
    "asleep": _Colours((44, 62, 128), (176, 200, 250), drawing.TEXT),
    "unconscious": _Colours((150, 30, 36), (255, 226, 220), drawing.TEXT),
    "dead": _Colours((22, 22, 26), (150, 152, 160), drawing.TEXT),
}
_AWAKE = {
    "player": _LOOKS["awake"],
    "bystander": _Colours((232, 220, 176), (52, 104, 60), drawing.DARK),
    "foe": _Colours((84, 22, 104), (250, 170, 255), drawing.TEXT),
}
_BURNING_RIM = (240, 92, 14)

TOKEN_KEYS = ("dead", "unconscious", "asleep", "alight", "bystander", "foe")  # what the legend may explain
_MOST_FANNED = 5  # tokens in one square
_SMALLEST = 28  # pixels
_SMALLEST_DOT = 20  # on a storey that is drawn small
# A token is painted as a disc in the middle of a canvas, which has room for its flames, and then shrunk.
_CANVAS = 180
_MIDDLE = _CANVAS // 2
_DISC = 112


def draw_tokens(image: Image.Image, characters: Sequence[Character], frame: Frame) -> list[str]:
    """Draw the characters whom the frame shows. Returns the keys of what the legend may explain of them."""
    labels = token_labels(characters)
    crowds: dict[Square, list[Character]] = {}
    for character in sorted(characters, key=_most_urgent_first):
        if character.at != OUTSIDE and frame.shows(character.at):
            crowds.setdefault(character.at, []).append(character)
    keys = []
    for square, crowd in crowds.items():
        share_of_a_square = 0.92 if len(crowd) == 1 else 0.7
        size = max(_SMALLEST_DOT, int(_SMALLEST * frame.zoom), int(frame.cell * share_of_a_square))
        # In too large a crowd, the last token counts all who have none.
        shown = crowd if len(crowd) <= _MOST_FANNED else crowd[: _MOST_FANNED - 1]
        tokens = []
        for character in shown:
            look = _look(character)
            tokens.append(
                _token(labels[character.id], size, look, role=character.role, alight=character.alight)
            )
            keys += _keys_of(character)
        if len(shown) < len(crowd):
            tokens.append(_token(f"+{len(crowd) - len(shown)}", size, "awake", role="player", alight=False))
        _fan_out(image, tokens, size, frame.centre(square))
    return keys


def draw_routes(image: Image.Image, routes: Iterable[Sequence[Square]], frame: Frame) -> bool:
    """Draw each walk as a dotted line, from a ring where it began. Returns whether the frame shows any of them."""
    dot = sprite("step", max(7, frame.cell // 4))
    ring = sprite("start", max(11, frame.cell * 2 // 5))
    dots_a_step = 3 if frame.cell >= 36 else 2
    drawn = False
    for route in routes:
        points = [
            frame.centre(square) if square != OUTSIDE and frame.shows(square) else None for square in route
        ]
        for start, end in pairwise(points):
            if start and end:
                drawn = True
                x1, y1 = start
                x2, y2 = end
                for index in range(1, dots_a_step + 1):
                    share = index / dots_a_step
                    centred(image, dot, x1 + (x2 - x1) * share, y1 + (y2 - y1) * share)
        if len(points) > 1 and points[0]:
            centred(image, ring, *points[0])
    return drawn


def token_swatch(key: str, size: int) -> Image.Image:
    """A token of one of `TOKEN_KEYS`, for the legend."""
    look = key if key in _LOOKS else "awake"
    roles: dict[str, Role] = {"bystander": "bystander", "foe": "foe"}
    return _token("", size * 3 // 4, look, role=roles.get(key, "player"), alight=key == "alight")


def _most_urgent_first(character: Character) -> tuple[bool, bool, bool]:
    """A key that sorts the burning before the rest, the living before the dead, and players before others."""
    return not character.alight, not character.alive, character.role != "player"


def _look(character: Character) -> str:
    """Which of `_LOOKS` a character has."""
    if not character.conscious:
        return "unconscious" if character.alive else "dead"
    return "asleep" if character.asleep else "awake"


def _keys_of(character: Character) -> list[str]:
    """Those of `TOKEN_KEYS` that a character's token shows."""
    look = _look(character)
    keys = [look] if look in TOKEN_KEYS else []
    if character.role in TOKEN_KEYS:
        keys.append(character.role)
    if character.alight:
        keys.append("alight")
    return keys


def _fan_out(image: Image.Image, tokens: list[Image.Image], size: int, centre: tuple[float, float]) -> None:
    """Draw one token at the centre, or several in a ring round it from the top left, overlapping a little."""
    x, y = centre
    count = len(tokens)
    radius = 0 if count == 1 else size * 0.44 / sin(pi / count)
    for index, token in enumerate(tokens):
        turn = 2 * pi * index / count - 3 * pi / 4
        centred(image, token, x + radius * cos(turn), y + radius * sin(turn))


@kept
def _token(label: str, size: int, look: str, *, role: Role, alight: bool) -> Image.Image:
    """A token, whose `size` is without its flames or its badge."""
    image = Image.new("RGBA", (_CANVAS, _CANVAS))
    pen = ImageDraw.Draw(image)
    colours = _AWAKE[role] if look == "awake" else _LOOKS[look]
    if alight:
        _draw_flames_behind(pen)
        colours = colours._replace(rim=_BURNING_RIM)
    for inset, colour in ((0, drawing.DARK), (4, colours.rim), (12, colours.face)):
        _draw_shape(pen, role, inset, colour)
    if look == "dead":
        _draw_crossed_out(pen, label, colours)
    else:
        font = drawing.font(58 if len(label) < 3 else 46, bold=True)
        pen.text((_MIDDLE, _MIDDLE), label, colours.lettering, font, anchor="mm")
    if look in ("asleep", "unconscious"):
        _draw_badge(pen, look, colours.face)
    side = size * _CANVAS // _DISC
    return shadowed(image).resize((side, side), Image.Resampling.HAMMING)


def _draw_shape(pen: ImageDraw.ImageDraw, role: Role, inset: int, colour: drawing.Colour) -> None:
    """Draw a disc for a player's character, a square for a bystander or a diamond for a foe, all looking as large."""
    radius = _DISC // 2 - inset
    if role == "foe":
        pen.regular_polygon((_MIDDLE, _MIDDLE, 1.35 * radius), n_sides=4, rotation=45, fill=colour)
        return
    is_square = role == "bystander"
    half = radius - 3 if is_square else radius
    near, far = _MIDDLE - half, _MIDDLE + half
    pen.rounded_rectangle((near, near, far, far), 22 - inset if is_square else _DISC // 2, colour)


def _draw_flames_behind(pen: ImageDraw.ImageDraw) -> None:
    draw_tongue(pen, x=_MIDDLE - 46, foot=_MIDDLE + 44, width=38, height=100, lean=-24)
    draw_tongue(pen, x=_MIDDLE + 46, foot=_MIDDLE + 44, width=38, height=104, lean=24)
    draw_tongue(pen, x=_MIDDLE - 24, foot=_MIDDLE + 6, width=38, height=88, lean=-14)
    draw_tongue(pen, x=_MIDDLE + 26, foot=_MIDDLE + 6, width=38, height=90, lean=14)
    draw_tongue(pen, x=_MIDDLE, foot=_MIDDLE, width=38, height=90, lean=4)


def _draw_crossed_out(pen: ImageDraw.ImageDraw, label: str, colours: _Colours) -> None:
    """Draw a pale cross with a dark outline over the whole token, and the label low down on that."""
    for reach, colour, width in ((48, drawing.DARK, 24), (45, (232, 228, 220), 14)):
        near, far = _MIDDLE - reach, _MIDDLE + reach
        pen.line([(near, far), (far, near)], colour, width)
        pen.line([(near, near), (far, far)], colour, width)
    font = drawing.font(44, bold=True)
    at = (_MIDDLE, _MIDDLE + 30)
    pen.text(at, label, colours.lettering, font, anchor="mm", stroke_width=7, stroke_fill=colours.face)


def _draw_badge(pen: ImageDraw.ImageDraw, look: str, colour: drawing.Colour) -> None:
    """Draw a small disc at the token's top right: a Z for the sleeping, and a plus for the unconscious."""
    x, y = _MIDDLE + 46, _MIDDLE - 46
    pen.circle((x, y), 29, fill=drawing.TEXT, outline=drawing.DARK, width=4)
    if look == "asleep":
        pen.text((x, y), "Z", colour, drawing.font(46, bold=True), anchor="mm")
    else:
        pen.line([(x - 18, y), (x + 18, y)], colour, width=13)
        pen.line([(x, y - 18), (x, y + 18)], colour, width=13)
