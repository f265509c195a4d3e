"""Users' text as harmless text, and numbers as people write them."""

import re
from fractions import Fraction

from babel.numbers import format_decimal

from bot.wording import Words

# `<:torch:123456789012345678>`
CUSTOM_EMOJI = re.compile(r"<a?:[A-Za-z0-9_]{2,32}:[0-9]{17,20}>")
_MARKUP = re.compile(
    f"(?P<emoji>{CUSTOM_EMOJI.pattern})"
    r"|[\\*_~`|<>\[\]]"  # the signs of `*bold*`, `||spoiler||`, `[link]` and their like
    r"|^[#+-]"  # `# heading`, `- item`
    r"|^\d+[.)](?= )"  # `1. item`
)
# What Discord would make a mention or a link of: `@here`, `https://…`, `discord.gg`, `www.…`. A leading slash
# too, since a sentence may quote the text as code, and a command as code becomes a mention.
_LIVE = re.compile(r"@|^/|:(?=//)|\bdiscord(?=\.gg)|\bwww(?=\.)", re.IGNORECASE)
_ZERO_WIDTH_SPACE = "\u200b"
# What Discord does not show: the backslash of `\*`, and `**`, `~~` or a backtick.
_UNSHOWN = re.compile(rf"\\(?P<escaped>.)|\*\*|~~|`|{_ZERO_WIDTH_SPACE}")
# To two places, a smaller chance would round to 0%, and this one or a greater to 100%.
_ALMOST_NEVER = 0.00005
_ALMOST_ALWAYS = 0.99995


def plain(text: str) -> str:
    """Escape text, so that Discord shows it as it is: no markdown, mention or link. Custom emoji still show."""
    escaped = _MARKUP.sub(_escaped, text)
    return _LIVE.sub(lambda live: live[0] + _ZERO_WIDTH_SPACE, escaped)


def _escaped(markup: re.Match[str]) -> str:
    """Put a backslash before the last sign of some markup, which in `1.` is the one that matters."""
    if markup["emoji"]:
        return markup[0]
    digits, sign = markup[0][:-1], markup[0][-1]
    return f"{digits}\\{sign}"


def clipped(text: str, most: int) -> str:
    """Cut text to at most `most` characters, ending in an ellipsis if any were cut."""
    return text if len(text) <= most else text[: most - 1] + "…"


def number(value: int) -> str:
    """Write a number with a true minus sign."""
    return str(value).replace("-", "−")


def signed(value: int) -> str:
    """Write a number as a bonus is written, with a plus or a true minus sign."""
    return f"{value:+}".replace("-", "−")


def plus(value: int) -> str:
    """Write a term of a sum with its spaces, as ` + 2`; or nothing, for 0."""
    if value == 0:
        return ""
    return f" + {value}" if value > 0 else f" − {-value}"


def decimal(value: Fraction | float, say: Words, places: int = 2) -> str:
    """Write a number with the language's decimal mark, to at most so many `places`."""
    return format_decimal(float(value), "0." + "#" * places, say.locale)


def percent(chance: Fraction | float, say: Words) -> str:
    """Write a chance to two places, but never a possible thing as 0%, nor an unsure one as 100%."""
    if 0 < chance < _ALMOST_NEVER:
        return f"<{decimal(0.01, say)}%"
    if _ALMOST_ALWAYS <= chance < 1:
        return f">{decimal(99.99, say)}%"
    return f"{decimal(chance * 100, say)}%"


def unmarked(markdown: str) -> str:
    """Strip a card's text of its markdown, for a file or a terminal."""
    return _UNSHOWN.sub(lambda unshown: unshown["escaped"] or "", markdown)
