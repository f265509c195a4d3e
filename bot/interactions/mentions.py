"""A command that a card names in English becomes a mention, which can be tapped.

Discord never translates a mention. So a name in another language stays as code, and matches the reader's picker.
"""

import re
from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from bot.cards.card import FIELD, Card, length

# Discord's limits.
_LONGEST_CONTENT = 2000
_LONGEST_DESCRIPTION = 4096
_LONGEST_EMBEDS = 6000
# Code, such as `/fire tick`, or a block of it. An escape, such as \`, is matched only to be passed over:
# `plain` escapes every backtick of a user's.
_CODE = re.compile(r"\\.|```.*?```|`[^`]*`", re.DOTALL)


def mentions_of(commands: Iterable[str], ids: Mapping[str, int]) -> dict[str, str]:
    """Each command's mention, by its English name as code. `ids` are of the top-level commands."""
    known = [(name, ids[name.split()[0]]) for name in commands if name.split()[0] in ids]
    return {f"`/{name}`": f"</{name}:{command_id}>" for name, command_id in known}


def with_mentions(card: Card, mentions: Mapping[str, str]) -> Card:
    """The card with its commands as mentions.

    A mention is longer than the name, so a name stays as it is once Discord's limits leave no room.
    """
    texts = [card.title, card.description, card.footer, *(text for field in card.fields for text in field)]
    if not any("`/" in text for text in (card.content, *texts)):
        return card
    spare = _LONGEST_EMBEDS - sum(map(length, texts))

    def in_embed(text: str, most: int) -> str:
        nonlocal spare
        written = _mentioning(text, min(spare, most - length(text)), mentions)
        spare -= length(written) - length(text)
        return written

    return replace(
        card,
        content=_mentioning(card.content, _LONGEST_CONTENT - length(card.content), mentions),
        description=in_embed(card.description, _LONGEST_DESCRIPTION),
        fields=[(name, in_embed(value, FIELD)) for name, value in card.fields],
    )


def _mentioning(text: str, room: int, mentions: Mapping[str, str]) -> str:
    """The text with its commands as mentions, as far as that adds no more than `room` to its length."""

    def mention(code: re.Match[str]) -> str:
        nonlocal room
        written = mentions.get(code[0], code[0])
        more = length(written) - length(code[0])
        if more > room:
            return code[0]
        room -= more
        return written

    return _CODE.sub(mention, text)
