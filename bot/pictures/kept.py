"""One bounded store for every small image that is painted once and pasted often."""

from collections.abc import Callable
from threading import Lock
from typing import ParamSpec

from cachetools import LRUCache, cached
from PIL import Image

_BYTES_KEPT = 14 * 2**20
_OVERHEAD = 700  # of an image and its key, in bytes

_P = ParamSpec("_P")


def _bytes_of(image: Image.Image) -> int:
    return image.width * image.height * (1 if image.mode == "L" else 4) + _OVERHEAD


_IMAGES = LRUCache[object, Image.Image](_BYTES_KEPT, getsizeof=_bytes_of)
_LOCK = Lock()  # pictures are drawn in threads


def kept(paint: Callable[_P, Image.Image]) -> Callable[_P, Image.Image]:
    """Remember what `paint` returns. Callers share the image, so they must not draw on it."""
    return cached(_IMAGES, key=lambda *given, **named: (paint, *given, *named.items()), lock=_LOCK)(paint)
