"""What to call one of `8 orcs`. A name that no language's rules know stays as it was typed."""

import re
from typing import Any

from bot.wording.vocabulary import any_of, sections

_JOINT = re.compile(f"({any_of('singular.joints')}|$)")


def singular(name: str, count: int) -> str:
    """`name` is as it was typed after this `count`."""
    head, joint, tail = _JOINT.split(name, maxsplit=1)
    for rules in sections("singular"):
        if re.fullmatch(rules.get("names", ".*"), head, re.IGNORECASE) and (
            one := _rewritten(head, rules) or _from_stem(head, count, rules)
        ):
            return one + joint + tail
    return name


def _rewritten(name: str, rules: dict[str, Any]) -> str | None:
    for pattern, ending in rules.get("rewrites", ()):
        one, found = re.subn(pattern, ending, name, flags=re.IGNORECASE)
        if found:
            return name[0] + one[1:] if one else name
    return None


def _from_stem(name: str, count: int, rules: dict[str, Any]) -> str | None:
    word, stems = name.lower(), rules.get("stems", {})
    stem = word if word in stems else re.sub(rules.get("ending", "$"), "", word)
    one: str | None = stems.get(stem)
    if one is None:
        counted = any(re.fullmatch(it, f"{count} {word}") for it in rules.get("bare_after", ()))
        if not (counted and re.fullmatch(rules.get("bare", ".+"), stem)):
            return None
        one = stem
    return one.capitalize() if name[0].isupper() else one
