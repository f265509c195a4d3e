"""Text files, in the encodings that people's editors save."""

import codecs

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}


def as_utf8(data: bytes) -> bytes:
    """Raises UnicodeError for what is not text at all."""
    if encoding := next((name for mark, name in _MARKS.items() if data.startswith(mark)), None):
        return data.decode(encoding).encode()
    head = data[:200]
    if b"\0" in head:  # UTF-16 without its mark has a zero beside each plain character
        before, after = head[::2].count(0), head[1::2].count(0)
        if max(before, after) * 4 < len(head):
            raise UnicodeError
        return data.decode("utf-16-le" if after > before else "utf-16-be").encode()
    data = data.removeprefix(codecs.BOM_UTF8)
    try:
        return data if data.isascii() else data.decode().encode()
    except UnicodeError:
        return data.decode("cp1251", errors="replace").encode()
