"""The GM says what a place is: its name, what is over it, and whether the party comes in there."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules.fire.actions.action import Ruling
from rules.fire.actions.actor import Actor
from rules.fire.engine.checks import check_squares
from rules.fire.engine.rebuilding import fit_to_building
from rules.fire.engine.working_state import WorkingState
from rules.fire.model import events as ev
from rules.fire.model.building import Building, Tile, check_material, is_numbered
from rules.fire.model.grid import OUTSIDE, Square, middle
from rules.fire.model.materials import Material
from rules.fire.model.rooms import squares_named_with, with_names
from rules.fire.model.scene import Scene
from rules.refusal import Refusal


class Mark(Ruling, frozen=True, kw_only=True):
    """Change what is given of a place. One square of a room stands for all of it, except as the `entrance`.

    `roof` covers the place or opens it to the sky, and a `ceiling` covers it with that material.
    The place may be off the map, as `[OUTSIDE]`, only to be the entrance.
    """

    tag = "Edit"

    squares: Sequence[Square]
    name: str = ""
    roof: bool | None = None
    ceiling: Material | None = None
    entrance: bool | None = None

    @property
    def _changes_roof(self) -> bool:
        return self.roof is not None or self.ceiling is not None

    def check(self, scene: Scene, actor: Actor) -> None:
        changes_building = bool(self.name) or self._changes_roof
        if not changes_building and self.entrance is None:
            raise Refusal("nothing-to-mark")
        if OUTSIDE in self.squares:
            if changes_building:
                raise Refusal("place-outside", text=OUTSIDE)
            return
        building = scene.building
        check_squares(building, self.squares)
        if all(building.tiles[square].solid for square in self.squares):
            raise Refusal("only-walls-there", text=self.squares[0])
        if self.ceiling:
            check_material(self.ceiling)
            if self.roof is False:
                raise Refusal("ceiling-without-roof")
        if self.roof is False or self.ceiling:
            floors = self._floors(building)
            if all(map(building.above, floors)):
                raise Refusal("floor-overhead", text=floors[0])

    def perform(self, work: WorkingState, actor: Actor) -> None:
        old_names = set(map(work.building.name_at, self.squares))
        old_name = old_names.pop() if len(old_names) == 1 else ""
        building = self._roofed(work.building) if self._changes_roof else work.building
        if self.name:
            named = squares_named_with(building, self._floors(work.building))
            building = with_names(building, dict.fromkeys(named, self.name))
        if self.entrance is not None:
            work.entrance = self._way_in(work) if self.entrance else ""
        if building is not work.building:
            work.rebuild(building)
        places = tuple(self.squares)
        work.tell(ev.Marked(work.round, places, old_name, self.name, self.roof, self.ceiling, self.entrance))
        if self._changes_roof:
            fit_to_building(work, set())

    def _floors(self, building: Building) -> Sequence[Square]:
        """The squares that are meant, without thick walls."""
        floors = [square for square in self.squares if not building.tiles[square].solid]
        room = building.room_of.get(floors[0])
        return room.squares if room and len(floors) == 1 else floors

    def _roofed(self, building: Building) -> Building:
        """The building with the place covered or uncovered. What lies under another storey stays covered."""
        floors = self._floors(building)
        if self.roof is False:
            uncovered = [square for square in floors if not building.above(square)]
            changed = {square: _in_the_open(building, square) for square in uncovered}
        else:
            # A room has one ceiling, so all of it gets the new one.
            in_rooms = squares_named_with(building, floors) if self.ceiling else []
            changed = {square: self._covered(building.tiles[square]) for square in (*floors, *in_rooms)}
        return replace(building, tiles={**building.tiles, **changed})

    def _covered(self, tile: Tile) -> Tile:
        usual = "plank" if tile.outdoors else tile.ceiling
        return replace(tile, outdoors=False, ceiling=self.ceiling or usual)

    def _way_in(self, work: WorkingState) -> Square:
        """The middle of the place. Refuses one where nobody can stand."""
        if OUTSIDE in self.squares:
            return OUTSIDE
        standing_room = list(filter(work.layout.can_stand, self.squares))
        if not standing_room:
            raise Refusal("in-a-hole", text=self.squares[0])
        return middle(standing_room)


def _in_the_open(building: Building, square: Square) -> Tile:
    """A square with nothing over it. It keeps a name that the GM gave, but open ground has no number."""
    tile = building.tiles[square]
    return replace(tile, outdoors=True, ceiling=None, room="" if is_numbered(tile.room) else tile.room)
