"""A map's own picture, kept small."""

import binascii
import struct
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from math import ceil

from PIL import ExifTags, Image

from bot.maps.plan import ArtBox
from rules.refusal import Refusal

MOST_PIXELS = 25_000_000
MOST_PIXELS_A_SIDE = 30_000  # Pillow's memory grows with the rows and columns too, however thin they are
_WEBP_SHARE = 0.6  # of `MOST_PIXELS`, since its decoder keeps several copies
_ROWS_AT_A_TIME = 256
# How large art is stored, in pixels.
_PIXELS_PER_SQUARE = 64
_LONGEST_SIDE = 2400
_BLANK = (40, 40, 44)  # the colour where the art is clear, or falls short of a whole square
# How to turn a photograph upright, by the orientation that its camera noted. From 5 on, its sides change places.
_UPRIGHT = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}
_FIRST_ON_ITS_SIDE = 5


class Art:
    """A picture that has been measured, and not yet decoded."""

    def __init__(self, data: bytes) -> None:
        """Refuses a file that is no PNG, WebP or JPEG, or that is too large to decode."""
        with _refusing_bad_art():
            self._image = image = Image.open(BytesIO(data), formats=["PNG", "WEBP", "JPEG"])
            # Asked for notes that it has not met yet, a PNG would decode itself.
            noted = image.getexif().get(ExifTags.Base.Orientation) if "exif" in image.info else None
        most_pixels = MOST_PIXELS * _WEBP_SHARE if image.format == "WEBP" else MOST_PIXELS
        if image.width * image.height > most_pixels:
            raise _too_big()
        if max(image.size) > MOST_PIXELS_A_SIDE:
            raise Refusal("map-art-side", limit=MOST_PIXELS_A_SIDE)
        self._orientation = int(noted) if noted in _UPRIGHT else 1
        self.size = self._turned(image.size)  # in pixels, when it is upright

    def is_as_stored(self, box: ArtBox) -> bool:
        """Whether it is already such a JPEG as `laid` makes. Refuses a damaged one."""
        scale = _scale_of(box)
        image = self._image
        with _refusing_bad_art():
            image.load()
        fills_the_map = (box.width, box.height) == box.map_size
        stored_size = (box.width * scale, box.height * scale)
        return fills_the_map and (image.format, image.mode, image.size) == ("JPEG", "RGB", stored_size)

    def laid(self, box: ArtBox) -> bytes:
        """A JPEG of whole squares, with the picture in this box. It can be made only once."""
        scale = _scale_of(box)
        size = (ceil(box.width * scale), ceil(box.height * scale))
        with _refusing_bad_art():
            small = _shrunk(self._image, self._turned(size))
        if self._orientation in _UPRIGHT:
            small = small.transpose(_UPRIGHT[self._orientation])
        columns, rows = box.map_size
        whole = Image.new("RGB", (columns * scale, rows * scale), _BLANK)
        whole.paste(small, (round(box.left * scale), round(box.top * scale)))
        file = BytesIO()
        whole.save(file, "JPEG", quality=85)
        return file.getvalue()

    def _turned(self, size: tuple[int, int]) -> tuple[int, int]:
        width, height = size
        return (height, width) if self._orientation >= _FIRST_ON_ITS_SIDE else size


def read_art(encoded: str, width: float, height: float) -> bytes | None:
    """Turn base64 art into a JPEG of whole squares, or None if it is too large to open.

    `width` and `height` are the squares that it covers, which may end in a fraction.
    """
    data = _from_base64(encoded)
    del encoded  # up to 50 MB, which the pixels are about to need
    try:
        art = Art(data)
    except Refusal as refusal:
        if refusal.reason == "picture-too-big":
            return None
        raise
    box = ArtBox(width, height)
    # Compressing our own export again would blur it.
    return data if art.is_as_stored(box) else art.laid(box)


@contextmanager
def _refusing_bad_art() -> Iterator[None]:
    """Turn Pillow's errors into refusals, and keep its warnings about a user's file out of the log."""
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except Image.DecompressionBombError:
        raise _too_big() from None
    except (OSError, ValueError, SyntaxError, struct.error):
        raise Refusal("map-art") from None


def _too_big() -> Refusal:
    megapixels = MOST_PIXELS // 10**6
    return Refusal("picture-too-big", limit=megapixels, webp=round(megapixels * _WEBP_SHARE))


def _scale_of(box: ArtBox) -> int:
    """The pixels to a square at which art is stored."""
    return min(_PIXELS_PER_SQUARE, _LONGEST_SIDE // max(box.map_size))


def _from_base64(encoded: str) -> bytes:
    """Decode base64, which may be broken into lines or follow `data:image/png;base64,`."""
    if encoded.startswith("data:"):
        encoded = encoded.partition(",")[2]
    try:
        return binascii.a2b_base64("".join(encoded.split()), strict_mode=True)
    except ValueError:
        raise Refusal("map-base64") from None


def _shrunk(art: Image.Image, size: tuple[int, int]) -> Image.Image:
    """The art at another size, in RGB. The original is closed.

    The art is first narrowed strip by strip, since converting or resizing the whole would copy it at full size.
    """
    narrow = Image.new("RGB", (min(art.width, size[0]), art.height), _BLANK)
    for top in range(0, art.height, _ROWS_AT_A_TIME):
        strip = art.crop((0, top, art.width, min(art.height, top + _ROWS_AT_A_TIME)))
        if strip.mode != "RGB":
            strip = strip.convert("RGBA")
        strip = strip.resize((narrow.width, strip.height), Image.Resampling.BILINEAR)
        narrow.paste(strip, (0, top), mask=strip if strip.mode == "RGBA" else None)
    art.close()
    return narrow.resize(size, Image.Resampling.BILINEAR)
