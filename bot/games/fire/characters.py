"""Joining a fire, being corrected, ending a turn, and leaving."""

from bot.games.fire.access import FireAccess, Who
from bot.games.fire.action import Action
from bot.games.fire.views import FIRST_SECRET_ID
from bot.parsing.names import check_character_name
from bot.parsing.places import read_place
from bot.parsing.sheet import SheetOptions
from bot.parsing.text import within
from rules.dice import Dice
from rules.fire import (
    Character,
    Choices,
    Outcome,
    Scene,
    Sheet,
    finish_turn,
    join,
    leave,
    name_key,
    revise,
    set_alight,
    spot_in,
    squares_called,
    storey_of,
)
from rules.refusal import Refusal

_MOST_DAMAGE = 9999


class Join(Action, frozen=True):
    """With no place: indoors, clear of the smoke. With `bystander` None, it is one if the fire's own GM brings it.

    The name of a character who has no player takes them over, as they stand.
    """

    name: str
    sheet: Sheet
    at: str | None = None
    bystander: bool | None = False

    def actor(self, access: FireAccess) -> None:
        return None

    def takes(self, access: FireAccess) -> Character | None:
        return next((it for it in access.unplayed if name_key(it.name) == name_key(self.name)), None)

    def sheet_of(self, access: FireAccess) -> int | None:
        return None if self.takes(access) else next_id(access)

    def apply(self, access: FireAccess, dice: Dice) -> Outcome:
        scene = access.scene
        if taken := self.takes(access):
            return revise(scene, taken.id, taken.sheet, dice)
        check_character_name(self.name, scene)
        who, at = next_id(access), spot_in(scene, place_to_join(self.at, scene))
        bystander = access.user_id == access.fire.gm_id if self.bystander is None else self.bystander
        return join(scene, who, self.name, self.sheet, at, dice, bystander=bystander)


def place_to_join(at: str | None, scene: Scene) -> Choices:
    """The place as typed, or else indoors and clear of the smoke."""
    return (
        read_place(at, scene) if at else squares_called(scene, "inside") or squares_called(scene, "outside")
    )


def next_id(access: FireAccess) -> int:
    """An id that nobody in this fire has had. The hidden are given others."""
    return max((who for who in access.fire.players if who < FIRST_SECRET_ID), default=0) + 1


class CharacterAction(Action, frozen=True):
    """What only a character can do."""

    who: Who

    def actor(self, access: FireAccess) -> Character:
        return access.character(self.who)


class Revise(CharacterAction, frozen=True):
    """New figures, or damage and healing from outside the fire."""

    figures: SheetOptions
    damage: int | None = None
    heal: int | None = None
    hot_metal: bool | None = None
    at: str | None = None
    alight: bool | None = None

    def sheet_of(self, access: FireAccess) -> int:
        return self.actor(access).id

    def apply(self, access: FireAccess, dice: Dice) -> Outcome:
        if self.alight is None:
            return self._revised(access, dice)
        if not access.is_gm:
            raise Refusal("gm-lights")
        alone = self == Revise(self.who, SheetOptions(), alight=self.alight)
        scene, events = (access.scene, ()) if alone else self._revised(access, dice)
        scene, more = set_alight(scene, self.actor(access).id, self.alight, dice)
        return scene, events + more

    def _revised(self, access: FireAccess, dice: Dice) -> Outcome:
        scene, character = access.scene, self.actor(access)
        if self == Revise(self.who, SheetOptions()):
            raise Refusal("nothing-to-change")
        if self.at and not access.is_gm:
            raise Refusal("gm-places")
        return revise(
            scene,
            character.id,
            self.figures.over(character.sheet),
            dice,
            at=spot_in(scene, read_place(self.at, scene, storey_of(character.at))) if self.at else None,
            touching_metal=self.hot_metal,
            damage=within(self.damage or 0, "damage", 0, _MOST_DAMAGE),
            heal=within(self.heal or 0, "heal", 0, _MOST_DAMAGE),
        )


class Done(CharacterAction, frozen=True):
    """Nothing more this round."""

    def apply(self, access: FireAccess, dice: Dice) -> Outcome:
        return finish_turn(access.scene, self.actor(access).id, dice)


class Leave(CharacterAction, frozen=True):
    def apply(self, access: FireAccess, dice: Dice) -> Outcome:
        return leave(access.scene, self.actor(access).id, dice)
