"""Which ceilings the fire has weakened, and where their beams can fall."""

from collections.abc import Iterable, Mapping, Set

from rules.budget import spend
from rules.fire.engine.board import Board
from rules.fire.engine.burn_clock import BEAMS_AFTER
from rules.fire.model.areas import circle
from rules.fire.model.building import Room
from rules.fire.model.grid import Edge, Square, reading_order
from rules.fire.model.materials import WOODS

BEAM_FEET = 30


class Ceilings:
    """A square is charred once it has burned for 10 rounds, and then weakens the wooden ceiling of its room."""

    def __init__(self, board: Board, rounds_burned: Mapping[Square, int]) -> None:
        self._board = board
        # Most actions never ask about ceilings, so nothing is sorted into rooms until `weakened` is called.
        self._unread: Mapping[Square, int] = rounds_burned
        self._newly_charred: list[Square] = []
        self._charred: dict[Room, set[Square]] = {}
        self._weakened: list[Room] = []
        self._holes_then: Set[Square] | None = (
            None  # when `_weakened` was worked out; None if it is out of date
        )

    def char(self, squares: Iterable[Square]) -> None:
        """These squares have now burned for 10 rounds."""
        self._newly_charred += squares

    def come_down(self, room: Room) -> None:
        """This room's ceiling has fallen, so nothing more falls there."""
        spend(len(self._weakened) // 20)
        del self._charred[room]
        self._weakened = [other for other in self._weakened if other is not room]

    def weakened(self, fallen: Set[Square], gone: Set[Square | Edge], holes: Set[Square]) -> list[Room]:
        """The rooms, in reading order, that have a charred square and some wood still overhead."""
        if self._unread:
            self.char(square for square, rounds in self._unread.items() if rounds >= BEAMS_AFTER)
            self._unread = {}
        if self._newly_charred:
            self._sort_into_rooms(fallen)
        if self._holes_then is not holes:
            self._holes_then = holes
            spend(len(self._charred))
            rooms = [room for room in self._charred if has_wood_overhead(self._board, room, gone)]
            self._weakened = sorted(rooms, key=lambda room: reading_order(room.squares[0]))
        return self._weakened

    def beams_reach(self, room: Room, square: Square) -> bool:
        """Whether a square of a weakened room is within 30 ft of one of the room's charred squares."""
        return not self._charred[room].isdisjoint(circle(square, BEAM_FEET))

    def _sort_into_rooms(self, fallen: Set[Square]) -> None:
        room_of = self._board.room_of
        for square in self._newly_charred:
            room = room_of.get(square)
            if room is None or square in fallen:
                continue
            if room not in self._charred:
                self._charred[room] = set()
                self._holes_then = None
            self._charred[room].add(square)
        self._newly_charred.clear()


def has_wood_overhead(board: Board, room: Room, gone: Set[Square | Edge]) -> bool:
    """Whether anything is left to fall in a room: its own wooden ceiling, or a wooden floor of the storey above."""
    if not room.can_collapse:
        return False
    for square in room.squares:
        above = board.above.get(square)
        if above is None:
            if room.ceiling in WOODS:
                return True
        elif above not in gone and board.building.tiles[above].floor_burns:
            return True
    return False
