"""An autocomplete choice's name, which reads back as its value.

Discord's client sends the name in place of the value when a command is pasted, or the user has switched channel.
"""

import re

from bot.wording.text import clipped

LONGEST = 100
# ` ⟨💾 2 orcs⟩` in `band ⟨💾 2 orcs⟩`.
_REMARK = re.compile(" ?⟨[^⟨⟩]*⟩")
_PLAIN_BRACKETS = str.maketrans("⟨⟩", "()")


def name_of(value: str, remark: str) -> str:
    """Name a choice `value ⟨remark⟩`, with the whole value and as much of the remark as fits."""
    room = LONGEST - len(f"{value} ⟨⟩")
    if not remark or room <= 1:
        return value
    return f"{value} ⟨{clipped(remark.translate(_PLAIN_BRACKETS), room)}⟩"


def value_of(text: str) -> str:
    """The text without any remark. What was typed after one is kept."""
    return _REMARK.sub("", text)
