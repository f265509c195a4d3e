"""`/fire room`."""

from bot.games.fire.access import FireAccess
from bot.games.fire.requests import Order
from bot.parsing.names import read_room_name, word_called
from bot.parsing.places import read_squares
from rules.fire.actions.marking import Mark
from rules.fire.model.grid import OUTSIDE
from rules.fire.model.materials import Material


def read_mark(
    access: FireAccess,
    *,
    at: str,
    name: str | None,
    roof: bool | None,
    ceiling: Material | None,
    entrance: bool | None,
) -> Order:
    """Read what the GM says of a room or a patch of ground."""
    access.require_gm()
    scene = access.scene
    squares = [OUTSIDE] if word_called(at) == "outside" else read_squares(at, scene)
    title = read_room_name(name, scene) if name else ""
    return Order(Mark(squares=squares, name=title, roof=roof, ceiling=ceiling, entrance=entrance))
