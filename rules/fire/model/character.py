"""A character in a fire: the figures on the sheet, and what has happened to them since."""

from collections.abc import Iterable
from typing import Literal, NewType

from msgspec import Struct
from msgspec.structs import replace

from rules.fire.model.grid import Square
from rules.names import name_key as name_key
from rules.names import name_parts as name_parts

AscendingAC = NewType("AscendingAC", int)
# "heavy" is heavy clothing, or any armour that is not metal.
Armor = Literal["none", "heavy", "metal"]
Health = Literal["well", "staggered", "disabled", "unconscious", "dying", "dead"]

SAVE_DC = 15
DEAD_AT = -10
HEATSTROKE_PENALTY = 1
HELPLESS_PENALTY = 5
MOST_CHARACTERS = 50
MOST_ITEMS = 20


class Item(Struct, frozen=True, omit_defaults=True):
    """A piece of gear. One that is not flammable never takes damage."""

    name: str
    hp: int = 2
    flammable: bool = True
    alight: bool = False


class Sheet(Struct, frozen=True):
    """What a player brings to a fire."""

    hp: int = 10
    ac: AscendingAC = AscendingAC(10)
    reflex: int = 0
    fortitude: int = 0
    armor: Armor = "none"
    resistance: int = 0
    survival: int = 0
    gear: tuple[Item, ...] = ()


class Exposure(Struct, frozen=True, omit_defaults=True):
    """One hazard's clock: rounds spent in it, saves made against it, and rounds since it was left."""

    rounds: int = 0
    saves: int = 0
    clear: int = 0

    @property
    def dc(self) -> int:
        return SAVE_DC + self.saves


class Turn(Struct, frozen=True, omit_defaults=True):
    """What a character has done since the last tick. `steps` are half squares moved.

    `done` is said by the player, or follows from what leaves no time for more, such as a `full_round` action.
    A walk that `entered_smoke` and ends clear of it is `breathed` at once, in place of the next tick's air.
    `met_smoke` and `went_indoors` are found only in fires stored by the first release, and count at the tick.
    """

    actions: int = 0
    rolled: bool = False
    steps: int = 0
    met_smoke: bool = False
    went_indoors: bool = False
    done: bool = False
    full_round: bool = False
    entered_smoke: bool = False
    breathed: bool = False
    oiled: bool = False  # hit by a burning flask, which deals its second die at the tick


class Character(Struct, frozen=True, omit_defaults=True):
    """`id` never changes, unlike the name. `heat_damage` is the part of `nonlethal` that heat dealt."""

    id: int
    name: str
    at: Square
    sheet: Sheet
    hp: int
    gear: tuple[Item, ...] = ()
    nonlethal: int = 0
    heat_damage: int = 0
    alight_since: int | None = None
    choked: int = 0
    touching_metal: bool = False
    metal_rounds: int = 0
    smoke: Exposure = Exposure()
    extreme_heat: Exposure = Exposure()
    severe_heat: Exposure = Exposure()
    turn: Turn = Turn()
    bystander: bool = False  # no player's, so no round waits for them
    asleep: bool = False
    hidden: bool = False  # only the GM knows of them, until they are found
    flees: bool = False  # makes for the outside unbidden, once awake and aware of the fire
    alarmed: bool = False  # aware of the fire
    carried_by: int = 0  # who has not yet set them down; see `carrier_of`

    @property
    def health(self) -> Health:
        if self.hp < 0:
            return "dead" if self.hp <= DEAD_AT else "dying"
        if self.nonlethal > self.hp:
            return "unconscious"
        if self.hp == 0:
            return "disabled"
        return "staggered" if self.nonlethal == self.hp else "well"

    @property
    def alive(self) -> bool:
        return self.hp > DEAD_AT

    @property
    def conscious(self) -> bool:
        return self.health in ("well", "staggered", "disabled")

    @property
    def helpless(self) -> bool:
        """Asleep or not conscious. Asked at every attack and save, so it does without `health`."""
        return self.asleep or self.nonlethal > self.hp

    @property
    def alight(self) -> bool:
        return self.alight_since is not None

    @property
    def choking(self) -> bool:
        return self.choked > 0

    @property
    def can_act(self) -> bool:
        return not self.helpless and not self.choking

    @property
    def waiting(self) -> bool:
        """Whether the round still waits for them. The choking count, as they can stumble."""
        finished = self.turn.done or (self.turn.steps > 0 and (self.turn.actions > 0 or self.choking))
        return not self.helpless and not self.bystander and not finished

    @property
    def in_metal(self) -> bool:
        return self.sheet.armor == "metal" or self.touching_metal

    @property
    def heatstroke(self) -> bool:
        return self.heat_damage > 0

    @property
    def ac(self) -> int:
        return self.sheet.ac - HEATSTROKE_PENALTY * self.heatstroke - HELPLESS_PENALTY * self.helpless

    @property
    def reflex(self) -> int:
        return self.sheet.reflex - HEATSTROKE_PENALTY * self.heatstroke - HELPLESS_PENALTY * self.helpless

    def healed(self, amount: int) -> "Character":
        """Healing takes away as much nonlethal damage too, the heat's first."""
        return replace(
            self,
            hp=min(self.sheet.hp, self.hp + amount),
            nonlethal=max(0, self.nonlethal - amount),
            heat_damage=max(0, self.heat_damage - amount),
        )


def carrier_of(character: Character, everyone: Iterable[Character]) -> Character | None:
    """Who is carrying them. A carrier who has dropped, or been parted from them, is one no longer."""
    holders = (it for it in everyone if it.id == character.carried_by)
    return next((it for it in holders if it.at == character.at and not it.helpless), None)
