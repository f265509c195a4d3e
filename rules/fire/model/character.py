"""A character in a fire: the figures on the sheet, and what has happened to them since."""

from collections.abc import Iterable
from typing import Literal, NewType

from msgspec import Struct
from msgspec.structs import replace

from rules.dice import DiceExpression
from rules.fire.model.destinations import Journey
from rules.fire.model.grid import OUTSIDE, Square
from rules.systems import AtZero, Bow, System

AscendingAC = NewType("AscendingAC", int)
# "heavy" is heavy clothing, or any armour that is not metal.
Armor = Literal["none", "heavy", "metal"]
Health = Literal["well", "staggered", "disabled", "unconscious", "dying", "dead"]
Role = Literal["player", "bystander", "foe"]
Orders = Literal["attack", "hold", "burn", "flee"]

NOBODY = 0  # stands for an id where there is no character

SAVE_DC = 15
JUMP_DC = 15
DEAD_AT = -10
DEATH_SAVE_DC = 10
DEATH_SAVES = 3  # made, to be stable; or failed, to die
HEATSTROKE_PENALTY = 1
HELPLESS_PENALTY = 5
HEAT_METAL_D4S = (0, 1, 2, 2, 2, 1, 0)  # for each round of its cycle
MOST_CHARACTERS = 50
# A player who joins is not refused on account of the hidden, since that would tell of them.
MOST_WITH_THE_HIDDEN = 2 * MOST_CHARACTERS
MOST_ITEMS = 20
MOST_A_PLAYER_DEALS = 100  # with one blow or arrow


class Item(Struct, frozen=True, omit_defaults=True):
    """A piece of gear. One that is not flammable never takes damage."""

    name: str
    hp: int = 2
    flammable: bool = True
    alight: bool = False


class Weapon(Struct, frozen=True):
    """What is added to the roll to hit, and the damage of a hit. A bow's `kind` gives its ranges."""

    bonus: int
    damage: DiceExpression
    kind: Bow = "short_bow"

    def but_for(self, bonus: int | None, damage: DiceExpression | None) -> "Weapon":
        """The weapon with whichever figures are given in place of its own."""
        return Weapon(self.bonus if bonus is None else bonus, damage or self.damage, self.kind)


PLAIN_WEAPON = Weapon(0, DiceExpression(((1, 6),)))  # for whoever attacks with no figures at all


class Sheet(Struct, frozen=True):
    """What a player brings to a fire. `attack` is for blows, and `bow` for shots."""

    hp: int = 10
    ac: AscendingAC = AscendingAC(10)
    reflex: int = 0
    fortitude: int = 0
    armor: Armor = "none"
    resistance: int = 0
    survival: int = 0
    gear: tuple[Item, ...] = ()
    attack: Weapon | None = None
    bow: Weapon | None = None

    @property
    def is_armed(self) -> bool:
        return bool(self.attack or self.bow)


class Exposure(Struct, frozen=True, omit_defaults=True):
    """One hazard's clock: rounds spent in it, saves made against it, and rounds since it was left."""

    rounds: int = 0
    saves: int = 0
    clear: int = 0

    @property
    def dc(self) -> int:
        """The DC of the next save, which rises with each one made."""
        return SAVE_DC + self.saves


class Turn(Struct, frozen=True, omit_defaults=True):
    """What a character has done since the last tick. `steps` are half squares moved.

    `done` is said by the player, or follows from what leaves no time for more, such as a `full_round` action.
    A walk that `entered_smoke` and ends clear of it is `breathed` at once, in place of the next tick's air.
    """

    actions: int = 0
    rolled: bool = False  # has had the round's one extra save against being alight
    steps: int = 0
    done: bool = False
    full_round: bool = False
    entered_smoke: bool = False
    breathed: bool = False
    oiled: bool = False  # hit by a burning flask, which deals its second die at the tick


class Character(Struct, frozen=True, omit_defaults=True):
    """`id` never changes, unlike the name. `heat_damage` is the part of `nonlethal` that heat dealt.

    Rules ask for their `role`. It is stored as `bystander` or `orders`, since exports and logs have the first of those.
    """

    id: int
    name: str
    at: Square
    sheet: Sheet
    hp: int
    gear: tuple[Item, ...] = ()
    nonlethal: int = 0
    heat_damage: int = 0
    alight_since: int | None = None  # the round in which they caught fire
    choked: int = 0  # the rounds running in which they have choked
    touching_metal: bool = False
    metal_rounds: int = 0  # how far the cycle of heat metal has come
    smoke: Exposure = Exposure()
    extreme_heat: Exposure = Exposure()
    severe_heat: Exposure = Exposure()
    turn: Turn = Turn()
    bystander: bool = False
    asleep: bool = False
    hidden: bool = False  # only the GM knows of them, until they are found
    flees: bool = False  # makes for the outside unbidden, once aware of the fire; a foe, on losing heart
    alarmed: bool = False  # aware of the fire
    carried_by: int = NOBODY  # who holds them, on the same square; see `rules.fire.engine.arriving`
    stable: bool = False  # down, but no longer dying
    standing_by: bool = False  # no round waits for them, until they act or danger reaches them
    journey: Journey | None = None  # where their last move did not get to
    token: str = ""  # its letters, if they are no longer those that the name would give; see `tokens.py`
    full_bucket: bool = False  # which matters only where water is carried
    orders: Orders | None = None  # what a foe does unbidden; nobody else has any
    at_zero: AtZero = "disabled"  # see `at_zero_of`
    saves_made: int = 0  # death saves, since they fell
    saves_failed: int = 0

    @property
    def role(self) -> Role:
        """Whether they are a player's character, someone to be saved, or someone to be fought."""
        if self.orders:
            return "foe"
        return "bystander" if self.bystander else "player"

    @property
    def has_fled(self) -> bool:
        """Whether they are a foe who has run off the map."""
        return self.orders == "flee" and self.at == OUTSIDE

    @property
    def at_large(self) -> bool:
        """Whether they are a foe who is up and about."""
        return self.role == "foe" and not self.helpless and not self.has_fled

    @property
    def health(self) -> Health:
        """How they stand, by hit points and nonlethal damage."""
        if self._is_down:
            return "dying" if self.alive else "dead"
        if self.nonlethal > self.hp:
            return "unconscious"
        if self.hp == 0:
            return "disabled"
        return "staggered" if self.nonlethal == self.hp else "well"

    @property
    def alive(self) -> bool:
        if self.hp > 0:
            return True
        if self.at_zero == "death_saves":
            return self.saves_failed < DEATH_SAVES
        return self.at_zero == "disabled" and self.hp > DEAD_AT

    @property
    def _is_down(self) -> bool:
        """Whether their wounds alone have felled them."""
        return self.hp < 0 or (self.hp == 0 and self.at_zero != "disabled")

    @property
    def conscious(self) -> bool:
        return self.health in ("well", "staggered", "disabled")

    @property
    def bleeds(self) -> bool:
        """Dying, and not yet stable."""
        return self._is_down and self.alive and not self.stable

    @property
    def helpless(self) -> bool:
        """Asleep or not conscious. Asked at every attack and save, so it does without `health`."""
        return self.asleep or self.nonlethal > self.hp or (self.hp == 0 and self.at_zero != "disabled")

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
        """Whether the round still waits for their player. The choking count, as they can stumble."""
        moved = self.turn.steps > 0
        no_action_left = self.turn.actions > 0 or self.choking
        finished = self.turn.done or self.standing_by or (moved and no_action_left)
        return self.role == "player" and not self.helpless and not finished

    @property
    def in_metal(self) -> bool:
        return self.sheet.armor == "metal" or self.touching_metal

    @property
    def has_hot_metal(self) -> bool:
        """Whether a cycle of heat metal has begun, with damage still to come."""
        return self.in_metal and self.metal_rounds > 0 and any(HEAT_METAL_D4S[self.metal_rounds :])

    @property
    def heatstroke(self) -> bool:
        return self.heat_damage > 0

    @property
    def ac(self) -> int:
        return self.sheet.ac - self._penalty

    @property
    def reflex(self) -> int:
        return self.sheet.reflex - self._penalty

    @property
    def _penalty(self) -> int:
        """What heatstroke and helplessness take off both AC and Reflex."""
        penalty = HEATSTROKE_PENALTY if self.heatstroke else 0
        return penalty + HELPLESS_PENALTY if self.helpless else penalty

    def healed(self, amount: int) -> "Character":
        """The character with so many hit points back. As much nonlethal damage goes too, the heat's first.

        Any healing makes the dying stable.
        """
        healed = self.with_hp(min(self.sheet.hp, self.hp + amount))
        return replace(
            healed,
            stable=healed.health == "dying",
            nonlethal=max(0, self.nonlethal - amount),
            heat_damage=max(0, self.heat_damage - amount),
        )

    def with_hp(self, hp: int) -> "Character":
        """The character with so many hit points. One who makes death saves has none below 0, and above it no saves."""
        if self.at_zero != "death_saves":
            return replace(self, hp=hp)
        return replace(self, hp=hp, saves_made=0, saves_failed=0) if hp > 0 else replace(self, hp=0)

    def wounded(self, damage: int) -> "Character":
        """The character after lethal damage, which ends being stable.

        Where there are death saves, a wound at 0 hp fails one, and one that leaves their full hit points over kills.
        """
        hp = self.hp - damage
        if hp > 0 or not damage or self.at_zero != "death_saves":
            return replace(self, hp=hp, stable=self.stable and not damage)
        failed = DEATH_SAVES if -hp >= self.sheet.hp else self.saves_failed + (self.hp == 0)
        return replace(self, hp=0, stable=False, saves_failed=min(failed, DEATH_SAVES))

    def after_death_save(self, die: int) -> "Character":
        """The character after this d20. A 20 brings them round with 1 hp, and a 1 fails twice."""
        if die == 20:
            return self.with_hp(1)
        if die < DEATH_SAVE_DC:
            return replace(self, saves_failed=min(DEATH_SAVES, self.saves_failed + (2 if die == 1 else 1)))
        made = self.saves_made + 1
        return self.stabilised() if made == DEATH_SAVES else replace(self, saves_made=made)

    def stabilised(self) -> "Character":
        """The character no longer dying, until they are hurt again."""
        return replace(self, stable=True, saves_made=0, saves_failed=0)


def at_zero_of(system: System, orders: Orders | None) -> AtZero:
    """What 0 hp does to someone in this system. A foe, who has `orders`, makes no death saves, but dies."""
    return "dead" if orders and system.at_zero == "death_saves" else system.at_zero


def carrier_of(character: Character, everyone: Iterable[Character]) -> Character | None:
    """Who holds this character, if anyone among `everyone` does."""
    return next((other for other in everyone if other.id == character.carried_by), None)


def held_by(character: Character, everyone: Iterable[Character]) -> Character | None:
    """Whom this character holds, if anyone among `everyone`."""
    return next((other for other in everyone if other.carried_by == character.id), None)
