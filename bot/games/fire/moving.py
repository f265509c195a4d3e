"""Going somewhere, carrying someone, and doors."""

from msgspec import Struct

from bot.games.fire.access import FireAccess, Who
from bot.games.fire.action import Action
from bot.games.fire.characters import CharacterAction
from bot.parsing.places import read_door, read_place, read_way
from rules.dice import Dice
from rules.fire import (
    Character,
    Choices,
    Outcome,
    Square,
    floor_of,
    move,
    safest_of,
    storey_of,
    swing_door,
    walk_and_swing,
)
from rules.refusal import Refusal


class RoomOf(Struct, frozen=True):
    """The room that holds a square."""

    square: Square


class Storey(Struct, frozen=True):
    """A whole storey, by its number."""

    number: int


def carried_by_user(access: FireAccess, who: Who) -> int | None:
    """A bystander can be dragged out by anyone; another player's character walks by their own will."""
    if not who:
        return None
    carried = access.anyone(who)
    anothers = access.fire.players.get(carried.id) not in (None, access.user_id, access.fire.gm_id)
    if anothers and carried.can_act and not carried.bystander and not access.is_gm:
        raise Refusal("can-walk", name=carried.name)
    return carried.id


class Move(CharacterAction, frozen=True):
    """`to` is a place or a route as typed, a room, a storey, or the id of someone to stand beside."""

    to: str | RoomOf | Storey | int
    carry: Who = None
    open_doors: bool = False

    def apply(self, access: FireAccess, dice: Dice) -> Outcome:
        return move(
            access.scene,
            self.actor(access).id,
            self._way(access),
            dice,
            carry=carried_by_user(access, self.carry),
            open_doors=self.open_doors,
            by_gm=access.is_gm,
        )

    def _way(self, access: FireAccess) -> list[Choices]:
        scene = access.scene
        if isinstance(self.to, str):
            return read_way(self.to, scene, storey_of(self.actor(access).at))
        if isinstance(self.to, Storey):
            return [safest_of(scene, floor_of(scene.building, self.to.number))]
        if isinstance(self.to, int):
            return [read_place(access.anyone(self.to).name, scene)]
        room = scene.building.room_of.get(self.to.square)
        return [safest_of(scene, room.squares) if room else read_place(self.to.square, scene)]


class SwingDoor(Action, frozen=True):
    who: Who
    at: str

    def actor(self, access: FireAccess) -> Character | None:
        return access.character_or_gm(self.who)

    def apply(self, access: FireAccess, dice: Dice) -> Outcome:
        actor, scene = self.actor(access), access.scene
        edge = read_door(self.at, scene, actor.at if actor else None)
        return swing_door(scene, edge, dice, who=actor.id if actor else None, by_gm=access.is_gm)


class SetDoor(CharacterAction, frozen=True):
    """Go to the door on an edge, and leave it `opened` or shut."""

    edge: str
    opened: bool

    def apply(self, access: FireAccess, dice: Dice) -> Outcome:
        who = self.actor(access).id
        return walk_and_swing(access.scene, self.edge, dice, who=who, opened=self.opened, by_gm=access.is_gm)
