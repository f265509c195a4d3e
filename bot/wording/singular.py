"""What to call one of `8 orcs`. A name that no language's rules know stays as it was typed.

Each language's rules are the `[singular]` section of its `vocabulary.toml`, which explains them.
"""

import re
from typing import Any

from bot.wording.vocabulary import any_of, sections

_Rules = dict[str, Any]

# The `-at-` of `men-at-arms`, or else the end of the name. Only what stands before it changes.
_JOINT = re.compile(f"({any_of('singular.joints')}|$)")


def singular(name: str, count: int) -> str:
    """Put in the singular a `name` that was typed after this `count`: `wolves` gives `wolf`."""
    head, joint, tail = _JOINT.split(name, maxsplit=1)
    for rules in sections("singular"):
        if not re.fullmatch(rules.get("names", ".*"), head, re.IGNORECASE):
            continue
        if one := _by_rewriting(head, rules) or _by_stem(head, count, rules):
            return one + joint + tail
    return name


def _by_rewriting(name: str, rules: _Rules) -> str | None:
    """Apply the first rewrite that fits, as English does."""
    for pattern, replacement in rules.get("rewrites", ()):
        one, rewrites = re.subn(pattern, replacement, name, flags=re.IGNORECASE)
        if rewrites:
            # The first letter is kept as it was typed, so that `Men` gives `Man`.
            return name[0] + one[1:] if one else name
    return None


def _by_stem(name: str, count: int, rules: _Rules) -> str | None:
    """Drop the ending, as Russian does, and look the stem up; or take the stem itself, where that is safe."""
    word = name.lower()
    known_stems: dict[str, str] = rules.get("stems", {})
    stem = word if word in known_stems else re.sub(rules.get("ending", "$"), "", word)
    if stem in known_stems:
        one = known_stems[stem]
    elif _stem_is_the_singular(stem, f"{count} {word}", rules):
        one = stem
    else:
        return None
    return one.capitalize() if name[0].isupper() else one


def _stem_is_the_singular(stem: str, count_and_word: str, rules: _Rules) -> bool:
    """Whether a bare stem will do, as `орк` does for `8 орков`."""
    fits_the_count = any(re.fullmatch(pattern, count_and_word) for pattern in rules.get("bare_after", ()))
    return fits_the_count and bool(re.fullmatch(rules.get("bare", ".+"), stem))
