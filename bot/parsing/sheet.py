"""A character's figures and gear."""

import re

from msgspec import Struct
from msgspec.structs import asdict, replace

from bot.parsing.text import folded, listed, read_name, read_whole, within
from bot.parsing.weapon import read_weapon
from bot.wording.vocabulary import any_of, spelling
from rules.fire.model.character import MOST_ITEMS, Item, Sheet
from rules.refusal import Refusal

# The least and the most that each figure of a sheet can be.
FIGURES = {
    "hp": (1, 9999),
    "ac": (0, 99),
    "reflex": (-20, 99),
    "fortitude": (-20, 99),
    "resistance": (0, 999),
    "survival": (0, 20),
}

_STURDY = spelling("gear.sturdy")  # `leather`, `bow`
_STURDY_HP = 5
_FIREPROOF = spelling("gear.fireproof")  # `sword`, `key`
_NO_GEAR = spelling("gear.none")  # `none`
# The ` and ` of `rope and bow`.
_AND = re.compile(f" {any_of('gear.and')} ")
# `spellbook 4 hp`, `spellbook (4hp)`
_WITH_HP = re.compile(rf"(?P<name>.+?) \(?(?P<hp>[0-9]{{1,3}}) ?{any_of('gear.hp')}\)?", re.IGNORECASE)
# The end of `torch 4`, which may be hit points, or how many.
_BARE_FIGURE = re.compile(r" [0-9]+$")


class SheetOptions(Struct, frozen=True):
    """The figures that someone gave; the rest stay as they were."""

    hp: int | None = None
    ac: int | None = None
    reflex: int | None = None
    fortitude: int | None = None
    armor: str | None = None
    resistance: int | None = None
    survival: int | None = None
    gear: str | None = None
    attack: str | None = None
    bow: str | None = None

    def over(self, sheet: Sheet) -> Sheet:
        """Return the sheet with the given figures in place of its own. Refuses one out of range."""
        given = {name: value for name, value in asdict(self).items() if value is not None}
        for name in FIGURES.keys() & given.keys():
            within(given[name], name, *FIGURES[name])
        if self.gear is not None:
            given["gear"] = read_gear(self.gear)
        for name in {"attack", "bow"} & given.keys():
            given[name] = None if _means_none(given[name]) else read_weapon(given[name], name)
        return replace(sheet, **given)


def read_figure(text: str, figure: str) -> int:
    """Read one of a sheet's figures from a form, within its limits."""
    return read_whole(text, figure, *FIGURES[figure])


def read_gear(text: str) -> tuple[Item, ...]:
    """Read a list such as `cloak, rope, bow, spellbook 4 hp`. `none` or a dash is no gear."""
    entries = [] if _means_none(text) else listed(_AND.sub(",", text))
    if len(entries) > MOST_ITEMS:
        raise Refusal("gear-limit", count=len(entries), limit=MOST_ITEMS)
    return tuple(map(_read_item, entries))


def _means_none(text: str) -> bool:
    typed = folded(text)
    return typed in ("", "-") or bool(_NO_GEAR.fullmatch(typed))


def _read_item(entry: str) -> Item:
    """Read one item. What is not known to be sturdier burns like cloth, and what has 0 hp never burns."""
    if given := _WITH_HP.fullmatch(entry):
        hp = int(given["hp"])
        return Item(read_name(given["name"]), hp=hp, flammable=hp > 0)
    name = read_name(entry)
    if _BARE_FIGURE.search(name):
        raise Refusal("gear", text=entry)
    if _STURDY.search(folded(name)):
        return Item(name, hp=_STURDY_HP)
    if _FIREPROOF.search(folded(name)):
        return Item(name, hp=0, flammable=False)
    return Item(name)
