"""The GM's hand: lighting and putting out squares, and changing what stands where."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import asdict, replace

from rules.dice import Dice
from rules.fire.actions.dousing import put_out_objects, put_out_squares
from rules.fire.engine.harm import put_out
from rules.fire.engine.spread import light_objects
from rules.fire.engine.working_state import Outcome, WorkingState
from rules.fire.model import events as ev
from rules.fire.model.building import Barrier, Tile
from rules.fire.model.grid import Edge, Square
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
    """Squares lit by the GM start at half their hit points. On bare stone, what stands there is lit."""
    play = WorkingState(scene, dice)
    fresh = []
    for square in dict.fromkeys(squares):
        fuel = play.fuel_left(square)
        if fuel is None and not play.objects.get(square):
            material = play.building.tiles[square].material
            raise Refusal(
                "burnt-out" if square in play.gone else "never-burns", text=square, material=material
            )
        if fuel and square not in play.burning:
            _bring_to_half(play, square, fuel)
            fresh.append(square)
        light_objects(play, square)
    if fresh:
        play.tell(ev.Lit(play.round, tuple(fresh), tuple(play.resize(fresh))))
    elif not play.events:
        raise Refusal("already-burning", text=squares[0])
    return play.finish()


def kindle(scene: Scene, squares: Sequence[Square], lamps: Sequence[Square], dice: Dice) -> Outcome:
    """Light `squares`, and drop a burning lamp on each of `lamps`. Either may be empty."""
    scene, events = light(scene, squares, dice) if squares else WorkingState(scene, dice).finish()
    if not lamps:
        return scene, events
    scene, more = place_objects(scene, lamps, "lamp", dice, alight=True)
    return scene, events + more


def snuff(scene: Scene, squares: Sequence[Square], dice: Dice) -> Outcome:
    play = WorkingState(scene, dice)
    put_out_squares(play, [square for square in dict.fromkeys(squares) if square in play.burning])
    put_out_objects(play, list(dict.fromkeys(squares)))
    if not play.events:
        raise Refusal("nothing-burns-there", text=squares[0])
    return play.finish()


def place_objects(
    scene: Scene,
    squares: Sequence[Square],
    kind: ObjectKind,
    dice: Dice,
    *,
    alight: bool = False,
    figures: Figures = USUAL,
) -> Outcome:
    play = WorkingState(scene, dice)
    play.tell(ev.Edited(play.round, tuple(squares), kind, **asdict(figures)))
    for square in squares:
        if play.layout.solid(square) or play.in_water(square):
            raise Refusal("no-room-for-object", text=square)
        things = play.objects.get(square, ())
        if len(things) >= MOST_OBJECTS_IN_A_SQUARE:
            raise Refusal("too-many-objects", text=square, limit=MOST_OBJECTS_IN_A_SQUARE)
        lit = alight or square in play.burning
        play.objects[square] = (*things, Object(kind, alight=lit, figures=figures.over(OBJECT_FUELS[kind])))
        if lit:
            play.tell(ev.ObjectCaught(play.round, square, kind))
    return play.finish()


def remove_objects(scene: Scene, squares: Sequence[Square], dice: Dice) -> Outcome:
    play = WorkingState(scene, dice)
    cleared = [square for square in squares if play.objects.pop(square, None)]
    if not cleared:
        raise Refusal("nothing-to-remove", text=squares[0])
    play.tell(ev.Edited(play.round, tuple(cleared), "empty"))
    return play.finish()


def rebuild(
    scene: Scene,
    squares: Sequence[Square],
    material: Material | None,
    dice: Dice,
    *,
    solid: bool = False,
    figures: Figures = USUAL,
) -> Outcome:
    """Make squares anew, of one material throughout; with no material, only their figures change."""
    play = WorkingState(scene, dice)
    tiles = dict(play.building.tiles)
    for square in squares:
        if solid and any(character.at == square for character in play.characters.values()):
            raise Refusal("square-occupied", text=square)
        tiles[square] = _rebuilt(play, square, material, solid, figures)
        play.damage.pop(square, None)
        play.gone.discard(square)
        if solid or material == "water":
            play.objects.pop(square, None)
    play.building = replace(play.building, tiles=tiles)
    to = _wall_of(material) if solid else material or "figures"
    play.tell(ev.Edited(play.round, tuple(squares), to, **asdict(figures)))
    _keep_flames_true(play, set(squares))
    for character in list(play.characters.values()):
        if play.in_water(character.at):
            put_out(play, character.id)
    return play.finish()


def set_barriers(
    scene: Scene, edges: Sequence[Edge], barrier: Barrier | None, dice: Dice, *, figures: Figures = USUAL
) -> Outcome:
    """Put a new wall, shut door or shut window on each edge, or take away what is there."""
    play = WorkingState(scene, dice)
    barriers = dict(play.building.barriers)
    if barrier is None and not any(edge in barriers for edge in edges):
        raise Refusal("nothing-to-remove", text=edges[0])
    for edge in edges:
        barriers.pop(edge, None)
        if barrier:
            barriers[edge] = replace(barrier, figures=figures.over(barrier.fuel))
        play.damage.pop(edge, None)
    play.gone.difference_update(edges)
    play.open.difference_update(edges)
    play.building = replace(play.building, barriers=barriers)
    to = barrier.kind if barrier else "empty"
    play.tell(
        ev.Edited(
            play.round,
            tuple(edges),
            _wall_of(barrier.material) if barrier and to == "wall" else to,
            **asdict(figures),
        )
    )
    _keep_flames_true(play, set())
    return play.finish()


def _wall_of(material: Material | None) -> str:
    return "stone_wall" if material == "stone" else "wall"


def _rebuilt(
    play: WorkingState, square: Square, material: Material | None, solid: bool, figures: Figures
) -> Tile:
    tile = play.building.tiles[square]
    if material is None:
        return replace(tile, figures=figures.over(play.building.fuel(square)))
    room = play.building.room_of.get(square)
    own = None if material == "water" else figures.over(FUELS.get(material))
    # The room keeps its ceiling, even when the last of its first floor is replaced.
    return Tile(
        material, solid, tile.outdoors, True, room.ceiling if room else None, tile.room, tile.stairs, own
    )


def _bring_to_half(play: WorkingState, square: Square, fuel: Fuel) -> None:
    play.damage[square] = min(fuel.hp - 1, max(play.damage.get(square, 0), fuel.catches_at))


def _keep_flames_true(play: WorkingState, rebuilt: set[Square]) -> None:
    """A new wall or floor can change what any square of the room is made of."""
    play.reshape()
    put_out_squares(play, sorted(square for square in play.burning if not play.building.fuel(square)))
    for place in [*play.damage, *rebuilt.intersection(play.burning)]:
        fuel = play.building.fuel(place)
        if fuel is None:
            play.damage.pop(place, None)
        elif place in play.burning:
            _bring_to_half(play, place, fuel)
        else:
            play.damage[place] = min(play.damage[place], fuel.hp - 1)
