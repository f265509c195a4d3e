"""Users' text as harmless text, and numbers as people write them."""

import re
from fractions import Fraction

from bot.wording import Words

_MARKUP = re.compile(r"[\\*_~`|<>\[\]]|^[#+-]|(?<=^\d)\.(?= )")
_LIVE = re.compile(r"@|:(?=//)|\bdiscord(?=\.gg)|\bwww(?=\.)", re.IGNORECASE)


def plain(text: str) -> str:
    """Text that Discord shows as it is: no markdown, mention or link."""
    return _LIVE.sub("\\g<0>\u200b", _MARKUP.sub(r"\\\g<0>", text))


def clipped(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def number(value: int) -> str:
    return str(value).replace("-", "−")


def signed(value: int) -> str:
    return f"{value:+}".replace("-", "−")


def plus(value: int) -> str:
    """A term of a sum, with its spaces; nothing for 0."""
    return f" {'+' if value > 0 else '−'} {abs(value)}" if value else ""


def decimal(value: Fraction | float, say: Words, places: int = 2) -> str:
    return f"{float(value):.{places}f}".rstrip("0").rstrip(".").replace(".", say("decimal-point"))


def percent(chance: Fraction | float, say: Words) -> str:
    """To two places, but never a possible thing as 0%."""
    if 0 < chance < 0.00005:
        return f"<{decimal(0.01, say)}%"
    return f"{decimal(chance * 100, say)}%"


def unmarked(markdown: str) -> str:
    """A card's text as Discord would show it, for a file or a terminal."""
    return re.sub(r"\\(.)|\*\*|~~|`|\u200b", lambda found: found[1] or "", markdown)
