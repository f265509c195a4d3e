"""Writing a page of the log as files that Discord will take."""

import zipfile
from collections.abc import Container, Iterator, Mapping, Sequence
from io import BytesIO
from itertools import chain
from typing import NamedTuple

from bot.cards.log import as_json, as_markdown
from bot.store.records import Entry
from bot.views import SeenEntry, seen_entries
from bot.wording import Language, Words, words
from rules.refusal import Refusal
from rules.systems import SystemName


class LogFile(NamedTuple):
    """A file's `ending`, such as `md` or `zip`, and its content."""

    ending: str
    content: bytes


def write_page(
    entries: Sequence[Entry],
    *,
    open_fires: Container[int],
    roofs: Mapping[int, int | None],
    as_data: bool,
    language: Language,
    most_bytes: int,
    system: SystemName = "articles",
) -> list[LogFile]:
    """Write entries for a reader who may know the secrets of only the `open_fires`. Rosters are in that `system`."""
    return _files(seen_entries(entries, open_fires, roofs), as_data, words(language, system), most_bytes)


def _files(entries: Sequence[SeenEntry], as_data: bool, say: Words, most_bytes: int) -> list[LogFile]:
    """One plain file if it fits, else one zipped, else the entries split in halves until each does."""
    if as_data:
        file = _file_of(as_json(entries), "json", most_bytes)
    else:
        file = _file_of(as_markdown(entries, say), "md", most_bytes)
    if file:
        return [file]
    if len(entries) == 1:
        raise Refusal("log-too-big")
    middle = len(entries) // 2
    halves = entries[:middle], entries[middle:]
    return [file for half in halves for file in _files(half, as_data, say, most_bytes)]


def _file_of(pieces: Iterator[bytes], ending: str, most_bytes: int) -> LogFile | None:
    """Join the pieces into a file, zipped if need be. None as soon as it is plain that it will not fit even so."""
    beginning = BytesIO()
    for piece in pieces:
        beginning.write(piece)
        if beginning.tell() > most_bytes:
            return _zipped(chain([beginning.getvalue()], pieces), f"log.{ending}", most_bytes)
    return LogFile(ending, beginning.getvalue())


def _zipped(pieces: Iterator[bytes], name: str, most_bytes: int) -> LogFile | None:
    archive = BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as zipped, zipped.open(name, "w") as file:
        for piece in pieces:
            file.write(piece)
            if archive.tell() > most_bytes:
                return None
    return LogFile("zip", archive.getvalue()) if archive.tell() <= most_bytes else None
