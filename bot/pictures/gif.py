"""Writing an animation a frame at a time. Pillow's own way holds every frame unpacked, twice over."""

import zlib
from collections.abc import Iterable, Iterator, Sequence

from PIL import GifImagePlugin, Image, ImageChops

from bot.pictures import drawing

_FRAME_MS = 280
_LAST_FRAME_MS = 2500
_UNCHANGED = 255  # the index of the palette that is clear
_ONLY_ZERO_IS_WHITE = [255] + [0] * 255
_SAMPLE_SIZE = (360, 200)
_DRAWN_OVER_THE_LAST = 1  # a frame's "disposal"
_END_OF_FILE = b";"


class Still:
    """One frame, kept packed, as indexes into the palette that all the frames share."""

    def __init__(self, image: Image.Image, palette: Image.Image) -> None:
        self._size = image.size
        self._packed = zlib.compress(image.quantize(palette=palette, dither=Image.Dither.NONE).tobytes(), 1)

    def indexes(self) -> Image.Image:
        """Unpack it as a grey image, which can be subtracted from another."""
        return Image.frombytes("L", self._size, zlib.decompress(self._packed))


def palette_for(images: Iterable[Image.Image]) -> Image.Image:
    """One palette, from a few of a film's images. That is many times quicker than one each, and does not flicker."""
    sample = drawing.stacked(*(image.resize(_SAMPLE_SIZE, Image.Resampling.NEAREST) for image in images))
    # So many colours leave the last index free.
    return sample.quantize(colors=_UNCHANGED, method=Image.Quantize.FASTOCTREE)


def animated(stills: Sequence[Still], palette: Image.Image) -> bytes:
    """The frames as a GIF that loops, and rests on the last."""
    first = stills[0].indexes()
    colours = bytes(palette.getpalette() or ())
    first.putpalette(colours.ljust(3 * 256, b"\0"))  # all 256, so that the clear index is among them
    parts, _ = GifImagePlugin.getheader(first, info={"loop": 0, "optimize": False})
    for number, change in enumerate(_changes(stills), 1):
        duration = _LAST_FRAME_MS if number == len(stills) else _FRAME_MS
        parts += GifImagePlugin.getdata(
            change, duration=duration, transparency=_UNCHANGED, disposal=_DRAWN_OVER_THE_LAST
        )
    return b"".join([*parts, _END_OF_FILE])


def _changes(stills: Iterable[Still]) -> Iterator[Image.Image]:
    """Each frame, clear where the one before it shows the same: the floors' grain is then stored only once."""
    before = None
    for still in stills:
        frame = still.indexes()
        change = frame.copy()
        if before is not None:
            same = ImageChops.difference(before, frame).point(_ONLY_ZERO_IS_WHITE, mode="1")
            change.paste(_UNCHANGED, mask=same)
        yield change
        before = frame
