"""Users' text as harmless text, and numbers as people write them."""

import re
from fractions import Fraction

from babel.numbers import format_decimal

from bot.wording import Words

CUSTOM_EMOJI = re.compile(r"<a?:[A-Za-z0-9_]{2,32}:[0-9]{17,20}>")
_MARKUP = re.compile(f"({CUSTOM_EMOJI.pattern})|" r"[\\*_~`|<>\[\]]|^[#+-]|^\d+[.)](?= )")
# A leading slash, since a sentence may quote the text as code, and a command as code becomes a mention.
_LIVE = re.compile(r"@|^/|:(?=//)|\bdiscord(?=\.gg)|\bwww(?=\.)", re.IGNORECASE)


def plain(text: str) -> str:
    """Text that Discord shows as it is: no markdown, mention or link. Custom emoji are left to show."""
    escaped = _MARKUP.sub(lambda found: found[1] or f"{found[0][:-1]}\\{found[0][-1]}", text)
    return _LIVE.sub("\\g<0>\u200b", escaped)


def clipped(text: str, most: int) -> str:
    """At most `most` characters, ending in an ellipsis if any were cut."""
    return text if len(text) <= most else text[: most - 1] + "…"


def number(value: int) -> str:
    """With a true minus sign."""
    return str(value).replace("-", "−")


def signed(value: int) -> str:
    """With a plus or a true minus sign, as a bonus is written."""
    return f"{value:+}".replace("-", "−")


def plus(value: int) -> str:
    """A term of a sum, with its spaces; nothing for 0."""
    return f" {'+' if value > 0 else '−'} {abs(value)}" if value else ""


def decimal(value: Fraction | float, say: Words, places: int = 2) -> str:
    """With the language's decimal mark, to at most so many `places`."""
    return format_decimal(float(value), "0." + "#" * places, say.locale)


def percent(chance: Fraction | float, say: Words) -> str:
    """To two places, but never a possible thing as 0%, nor an unsure one as 100%."""
    if 0 < chance < 0.00005:
        return f"<{decimal(0.01, say)}%"
    if 0.99995 <= chance < 1:
        return f">{decimal(99.99, say)}%"
    return f"{decimal(chance * 100, say)}%"


def unmarked(markdown: str) -> str:
    """A card's text as Discord would show it, for a file or a terminal."""
    return re.sub(r"\\(.)|\*\*|~~|`|\u200b", lambda found: found[1] or "", markdown)
