"""Planning a move: whom it takes, by which squares, and how much of it this round allows.

Nothing here changes anything or rolls a die. `walking.py` plays a plan, and a player's panel describes the same one.
"""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from rules.fire.engine.arriving import load_of
from rules.fire.engine.leaps import Leap
from rules.fire.engine.ways import plan_route, squares_within, way_to
from rules.fire.engine.working_state import WorkingState
from rules.fire.model.character import NOBODY, Character
from rules.fire.model.grid import OUTSIDE, STRAIGHT_STEP, Square, feet
from rules.fire.model.scene import Choices
from rules.fire.model.turns import Limits, can_only_stumble, most_feet, why_cannot_move
from rules.refusal import Refusal

_STEP_ASIDE_FEET = (5, 10, 15)


class Trip(Struct, frozen=True):
    """One move. The `walker` goes by the squares of `fetch` to their `load`, and from `start` on by the `route`.

    `left_behind` is someone whom they held, and do not take along. A jump ends with its `leap`.
    """

    walker: int
    limits: Limits
    load: int
    fetch: list[Square]
    start: Square
    left_behind: int
    route: list[Square] = []
    leap: Leap | None = None

    @property
    def whole_way(self) -> list[Square]:
        """Every square that is to be walked."""
        return self.fetch + self.route


def plan_walk(
    work: WorkingState,
    who: int,
    stops: Sequence[Choices],
    limits: Limits,
    *,
    carry: int = NOBODY,
    open_doors: bool = True,
    step_aside: bool = False,
) -> Trip:
    """Plan a walk to each of the stops in turn, first fetching whoever is named to `carry`.

    With `step_aside`, a walk that would end where someone else stands goes on to a free square of the same place.
    """
    walker = work.characters[who]
    trip = plan_fetch(work, who, limits, carry=carry, open_doors=open_doors)
    route = plan_route(work, trip.start, stops, open_doors=open_doors)
    if not route:
        raise Refusal("already-there", name=work.name_of(trip.load) if trip.fetch else walker.name)
    if step_aside and not can_only_stumble(walker, limits):
        route += _steps_aside(work, trip, route[-1], stops[-1])
    return replace(trip, route=route)


def plan_fetch(
    work: WorkingState, who: int, limits: Limits, *, carry: int = NOBODY, open_doors: bool = True
) -> Trip:
    """Plan a trip as far as whoever is named to `carry`, or else whoever is held already. A stumble takes nobody."""
    walker = work.characters[who]
    held = load_of(work, who)
    load = carry or held
    if can_only_stumble(walker, limits):
        if carry:
            raise Refusal("choking", name=walker.name)
        load = NOBODY
    fetch = []
    if load:
        beside_them = work.layout.within_touch(work.characters[load].at)
        fetch = plan_route(work, walker.at, [[beside_them]], open_doors=open_doors)
    left_behind = held if held != load else NOBODY
    return Trip(who, limits, load, fetch, start=fetch[-1] if fetch else walker.at, left_behind=left_behind)


def this_rounds_part(work: WorkingState, trip: Trip) -> list[Square]:
    """The squares of a trip that can be walked now. Refuses if a strict table allows none of them."""
    walker = work.characters[trip.walker]
    way = trip.route[:1] if can_only_stumble(walker, trip.limits) else trip.whole_way
    if way and trip.limits == "strict":
        way = within_the_round(work, walker, way)
        if not way:
            raise Refusal("no-move-left", name=walker.name)
    return way


def within_the_round(work: WorkingState, walker: Character, way: list[Square]) -> list[Square]:
    """As much of a way as a strict table lets them walk. They stop short of flames that they cannot get across."""
    count = squares_within(walker, way, most_feet(walker))
    if count < len(way):
        for shorter in range(count, 0, -1):
            if way[shorter - 1] not in work.fires.burning:
                return way[:shorter]
    return way[:count]


def picks_up_load(work: WorkingState, trip: Trip, squares_walked: int) -> bool:
    """Whether so many squares of a trip put its load in the walker's arms.

    Someone who lies beside the walker stays there, unless the walker has a step left to take them along.
    """
    if not trip.load or squares_walked < len(trip.fetch):
        return False
    return squares_walked > len(trip.fetch) or work.characters[trip.load].at == trip.start


def can_step_off(jumper: Character, limits: Limits) -> bool:
    """Whether someone at the edge has the 5-ft step left that a jump takes."""
    too_far = limits == "strict" and feet(jumper.turn.steps + STRAIGHT_STEP) > most_feet(jumper)
    return not too_far and why_cannot_move(jumper, limits) is None


def _steps_aside(work: WorkingState, trip: Trip, end: Square, place: Choices) -> list[Square]:
    """The few steps from a square where someone else stands to a free one that serves as well."""
    taken = {other.at for other in work.known() if other.alive and other.id not in (trip.walker, trip.load)}
    if end == OUTSIDE or end not in taken:
        return []
    free = next(goals for goals in place if end in goals) - taken
    if end not in work.fires.burning:
        free -= work.fires.burning.keys()
    nearest_first = [free & work.layout.within_walk([end], reach) for reach in _STEP_ASIDE_FEET]
    return way_to(work, work.layout, end, [goals for goals in nearest_first if goals]) or []
