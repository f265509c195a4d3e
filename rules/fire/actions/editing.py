"""The GM's edits: lighting and putting out squares, and changing what stands where."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import asdict, replace

from rules.dice import Dice
from rules.fire.actions.dousing import put_out_objects, put_out_squares
from rules.fire.actions.dropping import check_room_for, drop
from rules.fire.actions.rebuilding import fit_to_building, make_new, open_walls, way_through
from rules.fire.engine.checks import check_edges, check_squares
from rules.fire.engine.harm import put_out
from rules.fire.engine.spread import bring_to_half, light_objects
from rules.fire.engine.working_state import Outcome, WorkingState
from rules.fire.model import events as ev
from rules.fire.model.building import Barrier, Tile, check_material
from rules.fire.model.grid import Edge, Square, beside, sides_of
from rules.fire.model.materials import FUELS, OBJECT_FUELS, Fuel, Material, ObjectKind
from rules.fire.model.scene import MOST_OBJECTS_IN_A_SQUARE, Object, Scene
from rules.refusal import Refusal


class Figures(Struct, frozen=True):
    """The GM's own figures for something; the ones not given stay as they are."""

    hp: int | None = None
    hardness: int | None = None
    flammable: bool | None = None

    def over(self, usual: Fuel | None) -> Fuel | None:
        """None if no figure was given. Stone that is given figures burns, as planks do but for them."""
        given = {name: figure for name, figure in asdict(self).items() if figure is not None}
        return replace(usual or FUELS["plank"], **given) if given else None


USUAL = Figures()


def light(scene: Scene, squares: Sequence[Square], dice: Dice) -> Outcome:
    """Set fire to `squares`, a list of names such as `["C4"]`, and give the new scene and its events.

    Each starts at half its hit points, and `dice` roll its Hit Die. On bare stone, what stands there is lit.

    Refuses an empty list (`no-places`), a name that is malformed (`not-a-square`) or off the map (`off-map`), a
    square with nothing to burn (`never-burns`, `burnt-out`), and squares that all burn already (`already-burning`).
    """
    check_squares(scene.building, squares)
    work = WorkingState(scene, dice)
    fresh = []
    for square in dict.fromkeys(squares):
        fuel = work.fuel_left(square)
        if fuel is None and not work.objects.get(square):
            material = work.building.tiles[square].material
            raise Refusal(
                "burnt-out" if square in work.gone else "never-burns", text=square, material=material
            )
        if fuel and square not in work.fires.burning:
            bring_to_half(work, square, fuel)
            fresh.append(square)
        light_objects(work, square)
    if fresh:
        work.resize(fresh)
        work.tell(ev.Lit(work.round, tuple(fresh), tuple(work.fires.burning[square] for square in fresh)))
    elif not work.events:
        raise Refusal("already-burning", text=squares[0])
    return work.finish()


def kindle(scene: Scene, squares: Sequence[Square], lamps: Sequence[Square], dice: Dice) -> Outcome:
    """Light `squares`, and drop a burning lamp on each of `lamps`. Either may be empty."""
    scene, events = light(scene, squares, dice) if squares else WorkingState(scene, dice).finish()
    if not lamps:
        return scene, events
    scene, more = drop_lamps(scene, lamps, dice)
    return scene, events + more


def drop_lamps(scene: Scene, squares: Sequence[Square], dice: Dice, *, figures: Figures = USUAL) -> Outcome:
    """A burning lamp on each square, in its own spilt oil."""
    check_room_for(scene, 2 * len(squares))
    scene, events = place_objects(scene, squares, "lamp", dice, alight=True, figures=figures)
    work = WorkingState(scene, dice)
    for square in squares:
        drop(work, square, "spill", alight=True)
    scene, more = work.finish()
    return scene, events + more


def snuff(scene: Scene, squares: Sequence[Square], dice: Dice) -> Outcome:
    """Put out these squares, and the objects in them."""
    check_squares(scene.building, squares)
    work = WorkingState(scene, dice)
    put_out_squares(work, [square for square in dict.fromkeys(squares) if square in work.fires.burning])
    put_out_objects(work, list(dict.fromkeys(squares)))
    if not work.events:
        raise Refusal("nothing-burns-there", text=squares[0])
    return work.finish()


def place_objects(
    scene: Scene,
    squares: Sequence[Square],
    kind: ObjectKind,
    dice: Dice,
    *,
    alight: bool = False,
    figures: Figures = USUAL,
) -> Outcome:
    """Stand one object of this kind in each square."""
    check_squares(scene.building, squares)
    check_room_for(scene, len(squares))
    work = WorkingState(scene, dice)
    work.tell(ev.Edited(work.round, tuple(squares), kind, **asdict(figures)))
    for square in squares:
        if work.layout.solid(square) or work.in_water(square) or square in work.layout.holes:
            raise Refusal("no-room-for-object", text=square)
        things = work.objects.get(square, ())
        if len(things) >= MOST_OBJECTS_IN_A_SQUARE:
            raise Refusal("too-many-objects", text=square, limit=MOST_OBJECTS_IN_A_SQUARE)
        lit = alight or square in work.fires.burning
        thing = Object(kind, alight=lit, figures=figures.over(OBJECT_FUELS[kind]))
        work.set_objects(square, (*things, thing))
        if lit:
            work.tell(ev.ObjectCaught(work.round, square, kind))
    return work.finish()


def remove_objects(scene: Scene, squares: Sequence[Square], dice: Dice) -> Outcome:
    """Take away all that stands in these squares; or the squares' thick walls, if they are nothing else."""
    check_squares(scene.building, squares)
    work = WorkingState(scene, dice)
    if all(map(work.layout.solid, squares)):
        return pierce_walls(scene, squares, None, dice)
    cleared = [square for square in dict.fromkeys(squares) if work.objects.get(square)]
    for square in cleared:
        work.set_objects(square, ())
    if not cleared:
        raise Refusal("nothing-to-remove", text=squares[0])
    work.tell(ev.Edited(work.round, tuple(cleared), "empty"))
    return work.finish()


def rebuild(
    scene: Scene,
    squares: Sequence[Square],
    material: Material | None,
    dice: Dice,
    *,
    solid: bool = False,
    figures: Figures = USUAL,
) -> Outcome:
    """Make squares anew, of one material throughout; with no material, only their figures change.

    A floor that is laid across thick walls leaves them standing. Stone turns them to stone, so that a firebreak holds.
    """
    check_squares(scene.building, squares)
    if material is not None:
        check_material(material)
    work = WorkingState(scene, dice)
    tiles = dict(work.building.tiles)
    walls = set() if solid or material is None else set(filter(work.layout.solid, squares))
    walls = walls if walls != set(squares) else set()
    hardened = [at for at in squares if at in walls and material == "stone" and work.building.fuel(at)]
    squares = [square for square in squares if square not in walls]
    for square in *squares, *hardened:
        tile = tiles[square] = _rebuilt(work, square, material, solid or square in walls, figures)
        if tile.solid and any(character.at == square for character in work.characters.values()):
            raise Refusal("square-occupied", text=square)
        if tile.solid or material == "water":
            work.set_objects(square, ())
    make_new(work, [*squares, *hardened])
    work.rebuild(replace(work.building, tiles=tiles))
    to = _wall_of(material) if solid else material or "figures"
    work.tell(ev.Edited(work.round, tuple(squares), to, **asdict(figures)))
    if hardened:
        work.tell(ev.Edited(work.round, tuple(hardened), "stone_wall", **asdict(figures)))
    fit_to_building(work, {*squares, *hardened})
    for character in list(work.characters.values()):
        if work.in_water(character.at):
            put_out(work, character.id)
    return work.finish()


def set_barriers(
    scene: Scene, edges: Sequence[Edge], barrier: Barrier | None, dice: Dice, *, figures: Figures = USUAL
) -> Outcome:
    """Put a new wall, shut door or shut window on each edge, or take away what is there.

    A door or window against a thick wall goes through it, and so does taking away where there is nothing else.
    """
    check_edges(scene.building, edges)
    work = WorkingState(scene, dice)
    standing = any(edge in work.building.barriers for edge in edges)
    through = barrier.kind != "wall" if barrier else not standing
    walls = [wall for edge in edges for wall in _walls_against(work, edge)] if through else []
    if barrier is None and not standing and not walls:
        raise Refusal("nothing-to-remove", text=edges[0])
    return _build(work, edges, edges, walls, barrier, figures)


def pierce_walls(
    scene: Scene, squares: Sequence[Square], barrier: Barrier | None, dice: Dice, *, figures: Figures = USUAL
) -> Outcome:
    """Put a shut door or window in each of these thick walls, or take the walls away."""
    check_squares(scene.building, squares)
    work, walls = WorkingState(scene, dice), set(squares)
    for square in squares:
        if not work.building.tiles[square].solid:
            raise Refusal("edge-or-wall", text=square)
    edges = [way_through(work, square, walls) for square in squares] if barrier else []
    return _build(work, squares, edges, squares, barrier, figures)


def _walls_against(work: WorkingState, edge: Edge) -> list[Square]:
    """Refuses an edge that lies within the run of a wall, where a door would shut nothing."""
    tiles, sides = work.building.tiles, sides_of(edge)
    walls = [side for side in sides if side in tiles and tiles[side].solid]
    if len(walls) == 2:
        ahead = beside(walls[0]).index(walls[1])
        ends = beside(walls[0])[-1 - ahead], beside(walls[1])[ahead]
        if any(end in tiles and work.layout.solid(end) for end in ends):
            raise Refusal("inside-a-wall", text=edge, square=walls[0])
    return walls


def _build(
    work: WorkingState,
    told: Sequence[Square | Edge],
    edges: Sequence[Edge],
    walls: Sequence[Square],
    barrier: Barrier | None,
    figures: Figures,
) -> Outcome:
    barriers = dict(work.building.barriers)
    for edge in edges:
        barriers.pop(edge, None)
        if barrier:
            barriers[edge] = replace(barrier, figures=figures.over(barrier.fuel))
    building = open_walls(replace(work.building, barriers=barriers), walls)
    make_new(work, [*edges, *walls])
    work.rebuild(building)
    to: str = barrier.kind if barrier else "empty"
    to = _wall_of(barrier.material) if barrier and to == "wall" else to
    work.tell(ev.Edited(work.round, tuple(told), to, **asdict(figures)))
    fit_to_building(work, set(walls))
    return work.finish()


def _wall_of(material: Material | None) -> str:
    return "stone_wall" if material == "stone" else "wall"


def _rebuilt(
    work: WorkingState, square: Square, material: Material | None, solid: bool, figures: Figures
) -> Tile:
    tile = work.building.tiles[square]
    if material is None:
        return replace(tile, figures=figures.over(work.building.fuel(square)))
    room = work.board.room_of.get(square)
    own = None if material == "water" else figures.over(FUELS.get(material))
    # The room keeps its ceiling, even when the last of its first floor is replaced.
    ceiling, up = room.ceiling if room else None, tile.up and not solid
    return Tile(material, solid, tile.outdoors, True, ceiling, tile.room, tile.stairs, own, up)
