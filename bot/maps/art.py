"""A map's own picture, kept small."""

import binascii
import warnings
from io import BytesIO

from PIL import Image

from rules.refusal import Refusal

MOST_PIXELS = 25_000_000
_PIXELS_PER_SQUARE = 64
_LONGEST_SIDE = 2400


def read_art(encoded: str, width: int, height: int) -> bytes | None:
    """Base64 art as a JPEG that fits a map of so many squares; None if it is too large to open."""
    if encoded.startswith("data:"):
        encoded = encoded.partition(",")[2]
    try:
        data = binascii.a2b_base64("".join(encoded.split()), strict_mode=True)
    except ValueError:
        raise Refusal("map-base64") from None
    scale = min(_PIXELS_PER_SQUARE, _LONGEST_SIDE // max(width, height))
    size = width * scale, height * scale
    try:
        with warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
            art = Image.open(BytesIO(data), formats=["PNG", "WEBP", "JPEG"])
        if art.width * art.height > MOST_PIXELS:
            return None
        art.load()
        if art.format == "JPEG" and art.size == size and art.mode == "RGB":
            return data  # our own export: compressing it again would blur it
        return _shrunk(art, size)
    except Image.DecompressionBombError:
        return None
    except (OSError, ValueError, SyntaxError):
        raise Refusal("map-art") from None


def _shrunk(art: Image.Image, size: tuple[int, int]) -> bytes:
    if art.mode not in ("RGB", "RGBA"):
        art = art.convert("RGBA")
    art = art.resize(size, Image.Resampling.BILINEAR, reducing_gap=2)
    flat = Image.new("RGB", size, (40, 40, 44))
    flat.paste(art, mask=art if art.mode == "RGBA" else None)
    file = BytesIO()
    flat.save(file, "JPEG", quality=85)
    return file.getvalue()
