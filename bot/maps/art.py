"""A map's own picture, kept small."""

import binascii
import warnings
from io import BytesIO
from math import ceil

from PIL import Image

from rules.refusal import Refusal

MOST_PIXELS = 25_000_000
_WEBP_SHARE = 0.6  # of those, since its decoder keeps several copies
MOST_PIXELS_A_SIDE = 30_000  # Pillow's memory grows with the rows and columns too, however thin they are
_ROWS_AT_A_TIME = 256
_PIXELS_PER_SQUARE = 64
_LONGEST_SIDE = 2400
_BLANK = 40, 40, 44


def read_art(encoded: str, width: float, height: float) -> bytes | None:
    """Base64 art that covers so many squares, as a JPEG of whole squares; None if it is too large to open."""
    if encoded.startswith("data:"):
        encoded = encoded.partition(",")[2]
    try:
        data = binascii.a2b_base64("".join(encoded.split()), strict_mode=True)
    except ValueError:
        raise Refusal("map-base64") from None
    scale = min(_PIXELS_PER_SQUARE, _LONGEST_SIDE // ceil(max(width, height)))
    size, whole = (ceil(width * scale), ceil(height * scale)), (ceil(width) * scale, ceil(height) * scale)
    try:
        with warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
            art = Image.open(BytesIO(data), formats=["PNG", "WEBP", "JPEG"])
        if art.width * art.height > MOST_PIXELS * (_WEBP_SHARE if art.format == "WEBP" else 1):
            return None
        if max(art.size) > MOST_PIXELS_A_SIDE:
            raise Refusal("map-art-side", limit=MOST_PIXELS_A_SIDE)
        art.load()
        if art.format == "JPEG" and art.size == size == whole and art.mode == "RGB":
            return data  # our own export: compressing it again would blur it
        return _shrunk(art, size, whole)
    except Image.DecompressionBombError:
        return None
    except (OSError, ValueError, SyntaxError):
        raise Refusal("map-art") from None


def _shrunk(art: Image.Image, size: tuple[int, int], whole: tuple[int, int]) -> bytes:
    """It is narrowed strip by strip, since converting or resizing the whole would copy it at full size."""
    narrow = Image.new("RGB", (min(art.width, size[0]), art.height), _BLANK)
    for top in range(0, art.height, _ROWS_AT_A_TIME):
        strip = art.crop((0, top, art.width, min(art.height, top + _ROWS_AT_A_TIME)))
        strip = strip if strip.mode == "RGB" else strip.convert("RGBA")
        strip = strip.resize((narrow.width, strip.height), Image.Resampling.BILINEAR)
        narrow.paste(strip, (0, top), mask=strip if strip.mode == "RGBA" else None)
    art.close()
    flat = Image.new("RGB", whole, _BLANK)
    flat.paste(narrow.resize(size, Image.Resampling.BILINEAR))
    file = BytesIO()
    flat.save(file, "JPEG", quality=85)
    return file.getvalue()
