"""The custom ids of buttons, menus and forms: `name:field:field`, built and read from one declaration.

A posted id must work for ever, so none is renamed, and its fields keep their order and their meaning.
"""

from secrets import token_hex
from typing import Literal, Self

import msgspec
from msgspec import Struct
from msgspec.structs import astuple

from rules.fire.actions.offer import Verb
from rules.fire.model.materials import Material
from rules.fire.model.scene import Collapse

LONGEST = 100


class CustomId(Struct, frozen=True):
    """What a component stands for: `ShootAgain(7, secret=True)` is written `again:7:1`.

    Its tag is its name. Only the last field may hold a colon.
    """

    @classmethod
    def route(cls) -> str:
        """The name that comes before the fields."""
        return str(cls.__struct_config__.tag)

    @classmethod
    def read(cls, custom_id: str) -> Self:
        """Read an id that `str` wrote. Raises ValueError if the fields are not this id's."""
        fields = cls.__struct_fields__
        _, *texts = custom_id.split(":", maxsplit=len(fields))
        values = {field: text or None for field, text in zip(fields, texts, strict=True)}
        return msgspec.convert(values, cls, strict=False)

    def __str__(self) -> str:
        return ":".join([self.route(), *map(_written, astuple(self))])


def route_of(custom_id: str) -> str:
    """The name of a posted id's route, without any mark of `afresh`."""
    name, _, _ = custom_id.partition(":")
    return name.partition("~")[0]


def afresh(custom_id: CustomId) -> str:
    """An id with a random mark after its name, such as `shooting~9f3a1c:orcs`, if there is room for one.

    A phone may show whatever it first saw under a form's id, so no two forms share one.
    """
    name, colon, fields = str(custom_id).partition(":")
    marked = f"{name}~{token_hex(3)}{colon}{fields}"
    return marked if len(marked) <= LONGEST else str(custom_id)


def _written(value: object) -> str:
    """One field of an id: nothing for None, and 1 or 0 for a flag."""
    if value is None:
        return ""
    return str(int(value) if isinstance(value, bool) else value)


class ShootAgain(CustomId, frozen=True, tag="again"):
    entry_id: int
    secret: bool


class Reveal(CustomId, frozen=True, tag="reveal"):
    entry_id: int


class RosterForm(CustomId, frozen=True, tag="roster"):
    """The first release's form for editing a roster."""

    name: str


class RosterEditForm(CustomId, frozen=True, tag="members"):
    """The form for editing a roster. `edition` is that of the members which it was opened on."""

    edition: int
    name: str


class RosterUndo(CustomId, frozen=True, tag="unhit"):
    change_id: int
    name: str


class ShootButton(CustomId, frozen=True, tag="shoot"):
    name: str


class ShootForm(CustomId, frozen=True, tag="shooting"):
    name: str


class TheyShootButton(CustomId, frozen=True, tag="foeshoot"):
    name: str


class TheyShootForm(CustomId, frozen=True, tag="foeshooting"):
    name: str


class DamageButton(CustomId, frozen=True, tag="damage"):
    name: str


class DamageForm(CustomId, frozen=True, tag="damaging"):
    name: str


class ReopenShoot(CustomId, frozen=True, tag="reshoot"):
    """On the refusal of a Shoot form. The answers would not fit in an id, so they are read from the refusal."""

    name: str


class ReopenTheyShoot(CustomId, frozen=True, tag="refoeshoot"):
    """On the refusal of a They shoot form."""

    name: str


class ReopenDamage(CustomId, frozen=True, tag="redamage"):
    """On the refusal of a Damage form."""

    name: str


class ReopenJoin(CustomId, frozen=True, tag="rejoin"):
    """On the refusal of a Join form."""

    fire_id: int
    version: int


class HelpMenu(CustomId, frozen=True, tag="help"):
    pass


class Forget(CustomId, frozen=True, tag="forget"):
    whose: Literal["me", "server"]
    asked_at: int


class PasteForm(CustomId, frozen=True, tag="paste"):
    other_channel: int | None
    material: Material | None
    source: Literal["squares", "object", "none"] | None
    collapse: Collapse | None


class ReopenPaste(PasteForm, frozen=True, tag="repaste"):
    """On the refusal of a pasted map."""


class DrawRecap(CustomId, frozen=True, tag="recap"):
    fire_id: int


class Moment(CustomId, frozen=True):
    """The fire, and its version, that a component was posted for."""

    fire_id: int
    version: int


class NextRound(Moment, frozen=True, tag="next"):
    pass


class NextMinute(Moment, frozen=True, tag="minute"):
    pass


class UndoButton(Moment, frozen=True, tag="undo"):
    pass


class JoinButton(Moment, frozen=True, tag="join"):
    pass


class JoinForm(Moment, frozen=True, tag="joining"):
    pass


class MoveButton(Moment, frozen=True, tag="move"):
    pass


class AttackButton(Moment, frozen=True, tag="attack"):
    pass


class WeaponsButton(Moment, frozen=True, tag="arm"):
    who: int


class WeaponsForm(Moment, frozen=True, tag="arming"):
    who: int


class ReopenWeapons(Moment, frozen=True, tag="rearm"):
    """On the refusal of a Weapons form."""

    who: int


class DouseButton(Moment, frozen=True, tag="douse"):
    pass


class ExtinguishButton(Moment, frozen=True, tag="extinguish"):
    pass


class CharacterMenu(Moment, frozen=True, tag="who"):
    """A menu of characters. `first` only tells the menus of a long list apart."""

    verb: Verb
    first: int


class ActionMenu(Moment, frozen=True, tag="do"):
    """A menu of what `who` can do. That is a character, or 0 for the GM's own hand."""

    who: int


class DeedMenu(ActionMenu, frozen=True, tag="deed"):
    """A panel's second menu, which must not have the id of its first."""


class OfferButton(Moment, frozen=True, tag="offer"):
    """One of the likeliest things for `who` to do. `value` is what a menu would post for it."""

    who: int
    value: str


class SquareButton(Moment, frozen=True, tag="square"):
    who: int


class SquareForm(Moment, frozen=True, tag="walking"):
    who: int


class DoneButton(Moment, frozen=True, tag="done"):
    pass


class DiceButton(Moment, frozen=True, tag="dice"):
    pass


class EarlierDice(Moment, frozen=True, tag="earlier"):
    """The dice of the round before this one."""


class EndButton(Moment, frozen=True, tag="end"):
    pass


class EndNow(Moment, frozen=True, tag="ending"):
    """The answer to the question that `EndButton` asks."""


class TurnButton(Moment, frozen=True, tag="turn"):
    """On a panel, `done`. Earlier releases also posted the other verbs, which turn the panel to them."""

    who: int
    verb: Verb


class OpenDoorsButton(Moment, frozen=True, tag="through"):
    """A move that a shut door stopped, to be made again with the doors opened."""

    who: int
    carry: int | None
    to: str
