"""The colours, the lettering and the file formats that all pictures share."""

from functools import cache, lru_cache
from io import BytesIO

import font_roboto
from PIL import Image, ImageDraw, ImageFont

Colour = tuple[int, int, int]

WIDTH = 720  # a phone shows it at a little over half size, so lettering is 19 px or more where there is room
PAPER: Colour = (32, 34, 39)
TEXT: Colour = (240, 241, 244)
FAINT: Colour = (176, 181, 191)
RULE: Colour = (66, 70, 79)
DARK: Colour = (20, 20, 24)
# Told apart by lightness as well as by hue.
SLATE: Colour = (74, 79, 90)
BLUE: Colour = (52, 112, 190)
ORANGE: Colour = (236, 140, 40)
GOLD: Colour = (255, 232, 140)
SKY: Colour = (140, 202, 245)
PINK: Colour = (222, 128, 190)

# Where on a line of text its given point is.
LEFT, MIDDLE, RIGHT = 0, 0.5, 1

_OUTLINE = 2
_LINE_HEIGHT = 1.4  # times the size of the lettering
_BRIGHTEST_UNDER_LIGHT_TEXT = 140
# In a legend, in pixels.
_LEGEND_MARGIN = 16
_AFTER_A_SWATCH = 7
_BETWEEN_ENTRIES = 18
_ABOVE_AND_BELOW = 6
_EMPTY_LEGEND = 8


@cache
def font(size: int, bold: bool = False) -> ImageFont.FreeTypeFont:
    """Roboto, which has both Latin and Cyrillic letters."""
    file = font_roboto.font_files["RobotoBold" if bold else "RobotoMedium"]
    return ImageFont.truetype(file, size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=1024)
def _lettering(text: str, size: int, bold: bool, outline: int) -> Image.Image:
    """A line of text as a mask, made thicker all round by `outline` pixels.

    It is kept: setting type is most of the cost of a picture, and the same few words come up again and again.
    """
    face = font(size, bold)
    width = int(face.getlength(text)) + 2 * outline + 2
    height = int(size * _LINE_HEIGHT) + 2 * outline
    mask = Image.new("L", (width, height))
    ImageDraw.Draw(mask).text((width / 2, height / 2), text, 255, face, anchor="mm", stroke_width=outline)
    return mask


def text_width(text: str, size: int, bold: bool = False) -> int:
    """The width of the text in pixels."""
    return _lettering(text, size, bold, 0).width


def write(
    image: Image.Image,
    at: tuple[float, float],
    text: str,
    size: int,
    colour: Colour = TEXT,
    *,
    align: float = MIDDLE,
    bold: bool = False,
    outlined: bool = False,
) -> None:
    """Write one line of text. `at` is half way up it, at its `LEFT`, `MIDDLE` or `RIGHT` as `align` says."""
    x, y = at
    centre = x + (MIDDLE - align) * text_width(text, size, bold)
    layers = [(_OUTLINE, DARK), (0, colour)] if outlined else [(0, colour)]
    for outline, ink in layers:
        mask = _lettering(text, size, bold, outline)
        image.paste(ink, (round(centre - mask.width / 2), round(y - mask.height / 2)), mask)


def can_letter(text: str) -> bool:
    """Whether the font has every sign of a text. Roboto has Latin, Greek and Cyrillic, and no symbols."""
    return all(" " <= sign <= "ſ" or "Α" <= sign <= "ӿ" for sign in text)


def text_colour_on(colour: Colour) -> Colour:
    """Dark or light, whichever can be read on this colour."""
    red, green, blue = colour
    brightness = (3 * red + 6 * green + blue) / 10  # as the eye weighs them
    return DARK if brightness > _BRIGHTEST_UNDER_LIGHT_TEXT else TEXT


def flow(widths: list[int], room: int, gap: int) -> list[tuple[int, int]]:
    """Lay things out like words, in lines `room` pixels wide. Returns the x and the line number of each."""
    places = []
    x = line = 0
    for width in widths:
        if x and x + width > room:
            x = 0
            line += 1
        places.append((x, line))
        x += width + gap
    return places


def legend(
    entries: list[tuple[Image.Image, str]], width: int, size: int = 24, *, one_row: bool = False
) -> Image.Image:
    """A strip of swatches, each with its name. For `one_row`, those that would start a second are left out."""
    if not entries:
        return Image.new("RGB", (width, _EMPTY_LEGEND), PAPER)
    widths = [swatch.width + _AFTER_A_SWATCH + text_width(name, size) for swatch, name in entries]
    places = flow(widths, room=width - 2 * _LEGEND_MARGIN, gap=_BETWEEN_ENTRIES)
    if one_row:
        places = [(x, row) for x, row in places if row == 0]
    rows = 1 + max(row for _, row in places)
    row_height = int(size * 1.6)
    strip = Image.new("RGB", (width, rows * row_height + 2 * _ABOVE_AND_BELOW), PAPER)
    for (swatch, name), (x, row) in zip(entries, places, strict=False):
        left = _LEGEND_MARGIN + x
        middle = _ABOVE_AND_BELOW + row * row_height + row_height // 2
        strip.paste(swatch, (left, middle - swatch.height // 2))
        write(strip, (left + swatch.width + _AFTER_A_SWATCH, middle), name, size, align=LEFT)
    return strip


def stacked(*parts: Image.Image) -> Image.Image:
    """The pictures one under another."""
    widths = {part.width for part in parts}
    size = max(widths), sum(part.height for part in parts)
    # Parts of one width cover it all, so it need not be filled.
    background = PAPER if len(widths) > 1 else None
    whole = Image.new("RGB", size, background)
    top = 0
    for part in parts:
        whole.paste(part, (0, top))
        top += part.height
    return whole


def encoded(image: Image.Image) -> bytes:
    """The picture as a JPEG file.

    That is several times quicker than PNG; and on a real uplink, finer quality costs more than the drawing.
    """
    file = BytesIO()
    image.save(file, "JPEG", quality=78, subsampling="4:2:0")
    return file.getvalue()
