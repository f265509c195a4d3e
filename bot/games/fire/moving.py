"""Going somewhere, carrying someone, and doors."""

from msgspec import Struct

from bot.games.fire.access import FireAccess, Who
from bot.games.fire.action import Action
from bot.games.fire.characters import CharacterAction
from bot.parsing.places import read_door, read_place, read_way
from rules.dice import Dice
from rules.fire import Character, Choices, Outcome, Square, move, safest_of, swing_door, walk_and_swing
from rules.refusal import Refusal


class RoomOf(Struct, frozen=True):
    """The room that holds a square."""

    square: Square


class Move(CharacterAction, frozen=True):
    """`to` is a place or a route as typed, a room, or the id of someone to stand beside."""

    to: str | RoomOf | int
    carry: Who = None
    open_doors: bool = False

    def apply(self, access: FireAccess, dice: Dice) -> Outcome:
        carried = access.anyone(self.carry) if self.carry else None
        if carried and carried.can_act and not carried.bystander and not access.is_gm:
            # A bystander can be dragged out by anyone; another player's character walks by their own will.
            player = access.fire.players.get(carried.id)
            if player not in (None, access.user_id, access.fire.gm_id):
                raise Refusal("can-walk", name=carried.name)
        return move(
            access.scene,
            self.actor(access).id,
            self._way(access),
            dice,
            carry=carried.id if carried else None,
            open_doors=self.open_doors,
            by_gm=access.is_gm,
        )

    def _way(self, access: FireAccess) -> list[Choices]:
        scene = access.scene
        if isinstance(self.to, str):
            return read_way(self.to, scene)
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
        edge = (
            self.at
            if self.at in scene.building.barriers
            else read_door(self.at, scene, actor.at if actor else None)
        )
        return swing_door(scene, edge, dice, who=actor.id if actor else None, by_gm=access.is_gm)


class SetDoor(CharacterAction, frozen=True):
    """Go to the door on an edge, and leave it `opened` or shut."""

    edge: str
    opened: bool

    def apply(self, access: FireAccess, dice: Dice) -> Outcome:
        who = self.actor(access).id
        return walk_and_swing(access.scene, self.edge, dice, who=who, opened=self.opened, by_gm=access.is_gm)
