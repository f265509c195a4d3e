"""A character's figures and gear."""

import re
from typing import Literal

from msgspec import Struct
from msgspec.structs import asdict, replace

from bot.parsing.attack_bonus import may_be_thac0
from bot.parsing.text import folded, listed, read_name, read_whole, within
from bot.parsing.weapon import read_weapon
from bot.wording.vocabulary import any_of, spelling
from rules.fire.model.character import MOST_ITEMS, AscendingAC, Item, Sheet
from rules.refusal import Refusal
from rules.shooting.group import BEST_AC, WORST_AC
from rules.systems import ARTICLES, SUM_OF_BOTH_ACS, System

# The least and the most that each figure of a sheet can be.
FIGURES = {
    "hp": (1, 9999),
    "ac": (0, 99),
    "reflex": (-20, 99),
    "fortitude": (-20, 99),
    "resistance": (0, 999),
    "survival": (0, 20),
}

_SAVES = ("reflex", "fortitude")
_TARGETS = range(2, 21)
_WIDEST = 99
# Figures that are common in one kind of system, and rare in the other.
_USUAL_TARGETS = range(13, 21)
_USUAL_BONUSES = range(2, 6)
_USUAL_DESCENDING_ACS = range(8)
Doubt = Literal["ac_may_descend", "save_may_be_a_bonus", "save_may_be_a_target", "bonus_may_be_thac0"]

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

    def over(self, sheet: Sheet, system: System = ARTICLES) -> Sheet:
        """Return the sheet with the given figures, as that `system` gives them, in place of its own."""
        given = {name: value for name, value in asdict(self).items() if value is not None}
        for name in FIGURES.keys() & given.keys():
            given[name] = _as_kept(name, given[name], system)
        if self.gear is not None:
            given["gear"] = read_gear(self.gear)
        for name in {"attack", "bow"} & given.keys():
            given[name] = None if _means_none(given[name]) else read_weapon(given[name], name, system)
        return replace(sheet, **given)

    def doubts(self, system: System) -> list[Doubt]:
        """What was given that this system takes, but that looks like another system's."""
        saves = [save for save in (self.reflex, self.fortitude) if save is not None]
        found: list[Doubt] = []
        if system.sheet_ac_ascends and self.ac is not None and self.ac in _USUAL_DESCENDING_ACS:
            found.append("ac_may_descend")
        if system.save_base and any(save in _USUAL_BONUSES for save in saves):
            found.append("save_may_be_a_bonus")
        if not system.save_base and any(save in _USUAL_TARGETS for save in saves):
            found.append("save_may_be_a_target")
        weapons = self.over(Sheet(), system)
        if any(may_be_thac0(weapon.bonus, system) for weapon in (weapons.attack, weapons.bow) if weapon):
            found.append("bonus_may_be_thac0")
        return found


def blank_sheet(system: System) -> Sheet:
    """The sheet of someone who gives no figures."""
    return Sheet(ac=AscendingAC(SUM_OF_BOTH_ACS - system.unarmoured))


def as_typed(figure: str, kept: int, system: System) -> int:
    """A sheet's figure as this system gives it. Since each is only turned round, it also turns one back."""
    if figure == "ac" and not system.sheet_ac_ascends:
        return SUM_OF_BOTH_ACS - kept
    return system.save_base - kept if figure in _SAVES and system.save_base else kept


def _as_kept(figure: str, typed: int, system: System) -> int:
    """A typed figure as the rules keep it. Refuses one out of range, or that cannot be this system's."""
    if figure == "ac" and not system.sheet_ac_ascends and not BEST_AC <= typed <= WORST_AC:
        raise Refusal("sheet-ac-descends", text=str(typed))
    if figure in _SAVES and system.save_base and typed not in _TARGETS:
        raise Refusal("save-is-a-target", text=str(typed))
    return within(as_typed(figure, typed, system), figure, *FIGURES[figure])


def read_figure(text: str, figure: str, system: System) -> int:
    """Read one of a sheet's figures from a form, as it was typed."""
    if figure in _SAVES and system.save_base:
        if text.strip().startswith("+"):
            raise Refusal("save-is-a-target", text=text)
        return read_whole(text, figure, -_WIDEST, _WIDEST)
    if figure == "ac" and not system.sheet_ac_ascends:
        descending, _, _ = text.partition("[")  # `7 [12]`
        return read_whole(descending, figure, -_WIDEST, _WIDEST)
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
