"""`/character move` and `/fire door`."""

from bot.games.fire.access import FireAccess, Who
from bot.games.fire.readers.common import id_of_load
from bot.games.fire.requests import Order
from bot.parsing.places import read_door, read_way
from rules.fire.actions.doors import SwingDoor
from rules.fire.actions.moving import Move, Route
from rules.fire.model.character import NOBODY
from rules.fire.model.grid import storey_of


def read_move(access: FireAccess, *, who: Who, to: str, carry: Who = None, open_doors: bool) -> Order:
    """Read a walk to a place, or along a route of several."""
    character = access.character(who)
    route = Route(read_way(to, access.scene, storey_of(character.at)))
    return Order(Move(route, carry=id_of_load(access, carry), open_doors=open_doors), character.id)


def read_swing(access: FireAccess, *, by: Who, at: str) -> Order:
    """Read which door or window is to be opened if it is shut, and shut if it is open."""
    who = access.character_or_gm(by)
    stands = None if who == NOBODY else access.scene.character(who).at
    door = read_door(at, access.scene, stands)
    return Order(SwingDoor(door, opened=door not in access.scene.state.open), who)
