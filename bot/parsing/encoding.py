"""Text files, in the encodings that people's editors save."""

from typing import NamedTuple

from charset_normalizer import from_bytes

WINDOWS_1251 = "cp1251"
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", WINDOWS_1251]
# The library's measure of how unlike prose a text is. Its own limit of 0.2 would reject a map, which is mostly
# punctuation. UTF-16 that is misread a byte at a time is half control characters, and scores about 4.
_MOST_MESS = 2.5
# For the same reason, its ranking does not suit a map: it puts Windows-1251 above UTF-8 for one whose only
# Cyrillic is an `х`. So these two come first, in this order, among the readings that it accepts.
_PREFERRED = {"utf_8": 2, WINDOWS_1251: 1}


class TextFile(NamedTuple):
    """A file's text, and the encoding that it was read in."""

    text: str
    encoding: str


def decode(data: bytes) -> TextFile:
    """Read a file as Unicode or Windows-1251. Raises UnicodeError if it is neither."""
    readings = from_bytes(data, cp_isolation=_ENCODINGS, threshold=_MOST_MESS, preemptive_behaviour=False)
    if not readings:
        raise UnicodeError
    reading = max(readings, key=lambda reading: _PREFERRED.get(reading.encoding, 0))
    return TextFile(str(reading), reading.encoding)
