"""What to call one of `8 orcs` or `8 орков`. A name that the rules here do not know stays as it was typed."""

import re

_ENGLISH = (
    (r"(wol|el|dwar|hal|cal|scar)ves$", r"\1f"),
    (r"thieves$", "thief"),
    (r"(?<!\bhu)(?<!sha)(?<!\bo)men$", "man"),
    (r"\bmice$", "mouse"),
    (r"(zomb|pix|nix|fair?er|brown|gen|valkyr|sel?k)ies$", r"\1ie"),
    (r"(?<=[^aeiou])ies$", "y"),
    (r"(ss|sh|ch|nx|ox|her(?=o))(o?)es$", r"\1\2"),
    (r"(?<![sui'’])(?<!cyclop)s$", ""),
)
# Stems whose singular is not the bare stem.
_RUSSIAN = {
    "стрелк": "стрелок",
    "бойц": "боец",
    "пс": "пёс",
    "льв": "лев",
    "орл": "орёл",
    "люд": "человек",
    "человек": "человек",
    "волк": "волк",
    "крестьян": "крестьянин",
    "горожан": "горожанин",
    "зме": "змея",
    "гарпи": "гарпия",
    "муми": "мумия",
    **{stem: stem + "а" for stem in ("крыс", "собак", "ведьм", "гиен", "жаб", "убийц", "слуг", "лучниц")},
    **{stem: stem + "ь" for stem in ("тролл", "рыцар", "упыр", "медвед", "гул", "дикар", "лошад", "мыш")},
}
_RUSSIAN_ENDING = re.compile(r"(?:ов|ев|ей|[аяыией])$")
_PLAIN_MASCULINE = re.compile(r"[а-яё]+(?:[аеёиоуыэюя][бвгдзклмнпрстфх]|рк|гр|льф|рф|льд|лл|ст|нт|рг|нг)")


def singular(name: str, count: int) -> str:
    """`name` is as it was typed after this `count`."""
    head, joint, tail = re.split(r"( (?:of|in|on|with|в|на|из) |-at-|-of-|$)", name, maxsplit=1)
    one = _russian(head, count) if re.search("[а-яё]", head, re.IGNORECASE) else _english(head)
    return one + joint + tail


def _english(name: str) -> str:
    for pattern, ending in _ENGLISH:
        one, found = re.subn(pattern, ending, name, flags=re.IGNORECASE)
        if found:
            return name[0] + one[1:] if one else name
    return name


def _russian(name: str, count: int) -> str:
    word = name.lower()
    stem = word if word in _RUSSIAN else _RUSSIAN_ENDING.sub("", word)
    one = _RUSSIAN.get(stem)
    if one is None:
        already = count % 10 == 1 and count % 100 != 11 and word.endswith("а")
        # After 2, 3 or 4, only a masculine noun ends in -а.
        masculine = word.endswith(("ов", "а")) or count > 4
        if already or not masculine or not _PLAIN_MASCULINE.fullmatch(stem):
            return name
        one = stem
    return one.capitalize() if name[0].isupper() else one
