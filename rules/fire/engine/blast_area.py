"""The squares that a spell or a flask fills."""

from collections.abc import Sequence

from rules.budget import spend
from rules.fire.engine.layout import Layout
from rules.fire.engine.sight import in_sight
from rules.fire.model.areas import circle, cone
from rules.fire.model.blasts import BlastKind
from rules.fire.model.grid import OUTSIDE, Square, by_distance, middle, reading_order, storey_of
from rules.refusal import Refusal


def blast_area(
    layout: Layout, kind: BlastKind, place: Sequence[Square], radius: int | None, stands: Square | None
) -> tuple[Square, list[Square]]:
    """The square aimed at, and all that the blast fills, in reading order. Its caster, if any, `stands` there."""
    reach = kind.feet if radius is None else radius
    if kind.shape == "cone":
        aim, area = _cone_area(layout, stands, place, reach)
    elif kind.shape == "place" and radius is None:
        if len(set(map(storey_of, place))) > 1:
            raise Refusal("blast-one-storey")
        aim = middle(place)
        area = list(place)
    else:
        aim = _aim_within(layout, place, stands)
        if (
            kind.leaves and (floor := layout.floor_under(aim)) != OUTSIDE
        ):  # what is thrown falls through a hole
            aim = floor
        area = _round_area(layout, kind, aim, reach)
    return aim, sorted(set(area), key=reading_order)


def _aim_within(layout: Layout, place: Sequence[Square], stands: Square | None) -> Square:
    """The middle of a place, or as near it as whoever aims can see."""
    floor = [square for square in place if not layout.solid(square)] or place
    centre = middle(floor)
    if stands is None:
        return centre
    squares = by_distance(floor, centre)
    # From off the map all lines are found at once; on it, each is traced only if the nearer are blocked.
    batches = [squares] if stands == OUTSIDE else [[square] for square in squares]
    for batch in batches:
        if seen := in_sight(layout, stands, batch):
            return seen[0]
    raise Refusal("no-clear-line", text=centre)


def _round_area(layout: Layout, kind: BlastKind, centre: Square, radius: int) -> list[Square]:
    """What a blast reaches from its centre: round corners if it spreads, and else in a straight line."""
    near = _on_the_map(layout, circle(centre, radius))
    if kind.shape != "spread":
        return in_sight(layout, centre, near)
    air = layout.within([centre], radius)
    walls = {
        square for square in near if layout.solid(square) and not air.isdisjoint(layout.touching(square))
    }
    return [square for square in near if square in air or square in walls]


def _cone_area(
    layout: Layout, start: Square | None, place: Sequence[Square], length: int
) -> tuple[Square, list[Square]]:
    """The middle of the place, and what the caster can see of the quarter circle towards it."""
    if start is None or start == OUTSIDE:
        raise Refusal("cone-needs-caster")
    ahead = [square for square in place if square != start and storey_of(square) == storey_of(start)]
    if not ahead:
        raise Refusal("cone-needs-way")
    aim = middle(ahead)
    area = in_sight(layout, start, _on_the_map(layout, cone(start, aim, length)))
    if not area:
        raise Refusal("no-clear-line", text=aim)
    return aim, area


def _on_the_map(layout: Layout, squares: Sequence[Square]) -> list[Square]:
    spend(2 * len(squares))
    return [square for square in squares if square in layout.building.tiles]
