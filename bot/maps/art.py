"""A map's own picture, kept small."""

import binascii
import warnings
from io import BytesIO
from math import ceil

from PIL import Image

from rules.refusal import Refusal

MOST_PIXELS = 25_000_000
MOST_PIXELS_A_SIDE = 30_000  # Pillow's memory grows with the rows and columns too, however thin they are
_WEBP_SHARE = 0.6  # of `MOST_PIXELS`, since its decoder keeps several copies
_ROWS_AT_A_TIME = 256
# How large art is stored, in pixels.
_PIXELS_PER_SQUARE = 64
_LONGEST_SIDE = 2400
_BLANK = (40, 40, 44)  # the colour where the art is clear, or falls short of a whole square


def read_art(encoded: str, width: float, height: float) -> bytes | None:
    """Turn base64 art into a JPEG of whole squares, or None if it is too large to open.

    `width` and `height` are the squares that it covers, which may end in a fraction.
    """
    data = _from_base64(encoded)
    del encoded  # up to 50 MB, which the pixels are about to need
    scale = min(_PIXELS_PER_SQUARE, _LONGEST_SIDE // ceil(max(width, height)))
    art_size = (ceil(width * scale), ceil(height * scale))
    map_size = (ceil(width) * scale, ceil(height) * scale)
    try:
        with warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
            art = Image.open(BytesIO(data), formats=["PNG", "WEBP", "JPEG"])
        most_pixels = MOST_PIXELS * _WEBP_SHARE if art.format == "WEBP" else MOST_PIXELS
        if art.width * art.height > most_pixels:
            return None
        if max(art.size) > MOST_PIXELS_A_SIDE:
            raise Refusal("map-art-side", limit=MOST_PIXELS_A_SIDE)
        art.load()
        if art.format == "JPEG" and art.size == art_size == map_size and art.mode == "RGB":
            return data  # our own export: compressing it again would blur it
        return _shrunk(art, art_size, map_size)
    except Image.DecompressionBombError:
        return None
    except (OSError, ValueError, SyntaxError):
        raise Refusal("map-art") from None


def _from_base64(encoded: str) -> bytes:
    """Decode base64, which may be broken into lines or follow `data:image/png;base64,`."""
    if encoded.startswith("data:"):
        encoded = encoded.partition(",")[2]
    try:
        return binascii.a2b_base64("".join(encoded.split()), strict_mode=True)
    except ValueError:
        raise Refusal("map-base64") from None


def _shrunk(art: Image.Image, art_size: tuple[int, int], map_size: tuple[int, int]) -> bytes:
    """A JPEG of `map_size`, with the art resized to `art_size` at its top left.

    The art is first narrowed strip by strip, since converting or resizing the whole would copy it at full size.
    """
    narrow = Image.new("RGB", (min(art.width, art_size[0]), art.height), _BLANK)
    for top in range(0, art.height, _ROWS_AT_A_TIME):
        strip = art.crop((0, top, art.width, min(art.height, top + _ROWS_AT_A_TIME)))
        if strip.mode != "RGB":
            strip = strip.convert("RGBA")
        strip = strip.resize((narrow.width, strip.height), Image.Resampling.BILINEAR)
        narrow.paste(strip, (0, top), mask=strip if strip.mode == "RGBA" else None)
    art.close()
    whole = Image.new("RGB", map_size, _BLANK)
    whole.paste(narrow.resize(art_size, Image.Resampling.BILINEAR))
    file = BytesIO()
    whole.save(file, "JPEG", quality=85)
    return file.getvalue()
