"""The colours, the lettering and the file formats that all pictures share."""

from functools import cache, lru_cache
from io import BytesIO

import font_roboto
from PIL import Image, ImageDraw, ImageFont

Colour = tuple[int, int, int]

WIDTH = 720  # a phone shows it at a little over half size, so no lettering is under 19 px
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


@cache
def font(size: int, bold: bool = False) -> ImageFont.FreeTypeFont:
    """Roboto, which has both Latin and Cyrillic letters."""
    file = font_roboto.font_files["RobotoBold" if bold else "RobotoMedium"]
    return ImageFont.truetype(file, size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=1024)
def _lettering(text: str, size: int, bold: bool, outline: int) -> Image.Image:
    """Setting type is most of the cost of a picture, and the same few words come up again and again."""
    face = font(size, bold)
    mask = Image.new("L", (int(face.getlength(text)) + 2 * outline + 2, int(size * 1.4) + 2 * outline))
    ImageDraw.Draw(mask).text((mask.width / 2, mask.height / 2), text, 255, face, "mm", stroke_width=outline)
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
    align: float = 0.5,
    bold: bool = False,
    outlined: bool = False,
) -> None:
    """`at` is on the line's middle: at its left end for `align` 0, at its right for 1."""
    centre = at[0] + (0.5 - align) * text_width(text, size, bold)
    for outline, ink in [(2, DARK)] * outlined + [(0, colour)]:
        mask = _lettering(text, size, bold, outline)
        image.paste(ink, (round(centre - mask.width / 2), round(at[1] - mask.height / 2)), mask)


def can_letter(text: str) -> bool:
    """Roboto has Latin, Greek and Cyrillic, and no symbols."""
    return all(" " <= sign <= "ſ" or "Α" <= sign <= "ӿ" for sign in text)


def text_colour_on(colour: Colour) -> Colour:
    """Dark or light, whichever can be read on this colour."""
    return DARK if 3 * colour[0] + 6 * colour[1] + colour[2] > 1400 else TEXT


def flow(widths: list[int], room: int, gap: int) -> list[tuple[int, int]]:
    """The x and the line number of things laid out like words."""
    places, x, line = [], 0, 0
    for width in widths:
        if x and x + width > room:
            x, line = 0, line + 1
        places.append((x, line))
        x += width + gap
    return places


def legend(
    entries: list[tuple[Image.Image, str]], width: int, size: int = 24, *, one_row: bool = False
) -> Image.Image:
    """A strip of swatches, each with its name. For `one_row`, those that would start a second are left out."""
    pad, pitch = 16, int(size * 1.6)
    places = flow(
        [swatch.width + 7 + text_width(name, size) for swatch, name in entries], width - 2 * pad, 18
    )
    places = [place for place in places if not (one_row and place[1])]
    strip = Image.new("RGB", (width, (places[-1][1] + 1) * pitch + 12 if places else 8), PAPER)
    for (swatch, name), (x, line) in zip(entries, places, strict=False):
        middle = 6 + line * pitch + pitch // 2
        strip.paste(swatch, (pad + x, middle - swatch.height // 2))
        write(strip, (pad + x + swatch.width + 7, middle), name, size, align=0)
    return strip


def stacked(*parts: Image.Image) -> Image.Image:
    """The pictures one under another."""
    widths = {part.width for part in parts}
    size = max(widths), sum(part.height for part in parts)
    whole = Image.new("RGB", size, PAPER if len(widths) > 1 else None)
    top = 0
    for part in parts:
        whole.paste(part, (0, top))
        top += part.height
    return whole


def encoded(image: Image.Image) -> bytes:
    """JPEG is several times quicker than PNG; and on a real uplink, finer quality costs more than the drawing."""
    file = BytesIO()
    image.save(file, "JPEG", quality=78, subsampling="4:2:0")
    return file.getvalue()
