"""The GM changes floors, walls, doors and windows."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules.fire.actions.action import Ruling
from rules.fire.actions.actor import Actor
from rules.fire.actions.editing import NO_FIGURES, EditSquares, Figures, tell_edit
from rules.fire.engine.checks import check_edges, check_squares
from rules.fire.engine.rebuilding import fit_to_building, make_new, open_walls, way_through
from rules.fire.engine.working_state import WorkingState
from rules.fire.model import events as ev
from rules.fire.model.building import Barrier, Tile, check_material
from rules.fire.model.grid import Edge, Square, beside, sides_of
from rules.fire.model.materials import FUELS, Material
from rules.fire.model.scene import Scene
from rules.refusal import Refusal


class Rebuild(EditSquares, frozen=True):
    """Make squares anew, of one `material` throughout, as floors or as `solid` walls. With none, only figures change.

    A floor that is laid across thick walls leaves them standing, and one laid on walls alone replaces them.
    Stone turns them to stone either way, so that a firebreak holds.
    """

    material: Material | None
    solid: bool = False
    figures: Figures = NO_FIGURES

    def check(self, scene: Scene, actor: Actor) -> None:
        check_squares(scene.building, self.squares)
        if self.material is not None:
            check_material(self.material)

    def perform(self, work: WorkingState, actor: Actor) -> None:
        walls = self._walls_left_standing(work)
        remade = [square for square in self.squares if square not in walls]
        hardened = []
        if self.material == "stone":
            # Among floors, a wall that is of stone already is left alone.
            hardened = [
                square
                for square in self.squares
                if square in walls and (work.building.fuel(square) or not remade)
            ]
        tiles = dict(work.building.tiles)
        occupied = {character.at for character in work.characters.values()}
        for square in *remade, *hardened:
            tile = tiles[square] = self._new_tile(work, square, solid=self.solid or square in walls)
            if tile.solid and square in occupied:
                raise Refusal("square-occupied", text=square)
            if tile.solid or self.material == "water":
                work.set_objects(square, ())
        make_new(work, [*remade, *hardened])
        work.rebuild(replace(work.building, tiles=tiles))
        if remade:
            tell_edit(
                work,
                remade,
                _wall_of(self.material) if self.solid else self.material or "figures",
                self.figures,
            )
        if hardened:
            tell_edit(work, hardened, "stone_wall", self.figures)
        fit_to_building(work, {*remade, *hardened})

    def _walls_left_standing(self, work: WorkingState) -> set[Square]:
        """The thick walls among the squares that a new floor does not replace."""
        if self.solid or self.material is None:
            return set()
        walls = set(filter(work.layout.solid, self.squares))
        walls_alone = walls == set(self.squares)
        return set() if walls_alone and self.material != "stone" else walls

    def _new_tile(self, work: WorkingState, square: Square, *, solid: bool) -> Tile:
        old = work.building.tiles[square]
        if self.material is None:
            return replace(old, figures=self.figures.over(work.building.fuel(square)))
        room = work.board.room_of.get(square)
        return replace(
            old,
            material=self.material,
            solid=solid,
            uniform=True,
            ceiling=room.ceiling
            if room
            else None,  # it stays, even when the last of the room's first floor goes
            figures=None if self.material == "water" else self.figures.over(FUELS.get(self.material)),
            up=old.up and not solid,
        )


class SetBarriers(Ruling, frozen=True):
    """Put a new wall, shut door or shut window on each of the `edges`; or with no `barrier`, take away what is there.

    A door or window against a thick wall goes through it, and so does taking away where there is nothing else.
    """

    tag = "Edit"

    edges: Sequence[Edge]
    barrier: Barrier | None
    figures: Figures = NO_FIGURES

    def check(self, scene: Scene, actor: Actor) -> None:
        check_edges(scene.building, self.edges)

    def perform(self, work: WorkingState, actor: Actor) -> None:
        any_standing = any(edge in work.building.barriers for edge in self.edges)
        goes_through = self.barrier.kind != "wall" if self.barrier else not any_standing
        walls = [wall for edge in self.edges for wall in _walls_against(work, edge)] if goes_through else []
        if self.barrier is None and not any_standing and not walls:
            raise Refusal("nothing-to-remove", text=self.edges[0])
        _build(work, self.barrier, self.figures, edges=self.edges, walls=walls, event_places=self.edges)


class PierceWalls(EditSquares, frozen=True):
    """Put a shut door or window in each of these thick walls; or with no `barrier`, take the walls away.

    `figures` replace the barrier's usual hit points and hardness.
    """

    barrier: Barrier | None
    figures: Figures = NO_FIGURES

    def perform(self, work: WorkingState, actor: Actor) -> None:
        for square in self.squares:
            if not work.building.tiles[square].solid:
                raise Refusal("edge-or-wall", text=square)
        opened = set(self.squares)
        edges = [way_through(work, square, opened) for square in self.squares] if self.barrier else []
        _build(work, self.barrier, self.figures, edges=edges, walls=self.squares, event_places=self.squares)


def _walls_against(work: WorkingState, edge: Edge) -> list[Square]:
    """The thick walls on either side of an edge. Refuses an edge within a wall, where a door would shut nothing."""
    tiles = work.building.tiles
    walls = [side for side in sides_of(edge) if side in tiles and tiles[side].solid]
    if len(walls) == 2:
        one, other = walls
        for end in _next_in_line(one, other), _next_in_line(other, one):
            if end in tiles and work.layout.solid(end):
                raise Refusal("inside-a-wall", text=edge, square=one)
    return walls


def _next_in_line(one: Square, other: Square) -> Square:
    """The square that one comes to by stepping from `one` to the `other` beside it, and on the same way."""
    return beside(other)[beside(one).index(other)]


def _build(
    work: WorkingState,
    barrier: Barrier | None,
    figures: Figures,
    *,
    edges: Sequence[Edge],
    walls: Sequence[Square],
    event_places: Sequence[Square | Edge],
) -> None:
    """Put the barrier, or nothing, on the `edges`, and open the thick `walls`. The event names the `event_places`."""
    barriers = dict(work.building.barriers)
    for edge in edges:
        barriers.pop(edge, None)
        if barrier:
            barriers[edge] = replace(barrier, figures=figures.over(barrier.fuel))
    make_new(work, [*edges, *walls])
    work.rebuild(open_walls(replace(work.building, barriers=barriers), walls))
    if barrier is None:
        tell_edit(work, event_places, "empty", figures)
    else:
        tell_edit(
            work,
            event_places,
            _wall_of(barrier.material) if barrier.kind == "wall" else barrier.kind,
            figures,
        )
    if barrier:
        _tell_of_dead_end(work, set(walls))
    fit_to_building(work, set(walls))


def _tell_of_dead_end(work: WorkingState, opened: set[Square]) -> None:
    """Warn the GM if thick walls that were opened together lead in from one side, and nowhere on any other."""
    tiles = work.building.tiles
    # For each way out of the opening, the square of the opening that it leaves and the one that it comes to.
    ways_out = [
        (wall, other)
        for wall in sorted(opened)
        for other in beside(wall)
        if other not in opened and not (other in tiles and work.layout.solid(other))
    ]
    sides = {beside(wall).index(other) for wall, other in ways_out}
    if len(sides) != 1:
        return
    wall, way_in = ways_out[0]
    behind = _next_in_line(way_in, wall)
    while behind in opened:
        wall, behind = behind, _next_in_line(wall, behind)
    work.record([ev.Unseen(work.round, ev.DeadEnd(work.round, wall, behind))])


def _wall_of(material: Material | None) -> str:
    """What an edit calls a wall of this material."""
    return "stone_wall" if material == "stone" else "wall"
