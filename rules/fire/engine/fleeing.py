"""Those who save themselves."""

from msgspec.structs import replace

from rules.budget import spend
from rules.fire.engine.trips import plan_fetch
from rules.fire.engine.walking import travel
from rules.fire.engine.ways import squares_within, way_to, with_doors_open
from rules.fire.engine.working_state import WorkingState
from rules.fire.model.character import Character
from rules.fire.model.grid import OUTSIDE, Square
from rules.fire.model.turns import MOVE_FEET

_SIGHT_FEET = 30  # under the open sky, where there is no room to go by


def flee(work: WorkingState) -> None:
    """Move each who flees, and knows of the fire, one move towards the outside."""
    if not work.burns:
        return
    for who in work.fleeing:
        runner = work.characters[who]
        if who in work.secrets.hidden or runner.at == OUTSIDE or runner.helpless:
            continue
        if not runner.alarmed:
            if not _notices(work, runner):
                continue
            work.update(who, alarmed=True)
        if not runner.carried_by:
            run_for_it(work, who)


def run_for_it(work: WorkingState, who: int) -> None:
    """Move a character one move towards the outside, by a way that enters no flames."""
    runner = work.characters[who]
    if route := _one_move(runner, _way_out(work, runner.at)):
        travel(work, replace(plan_fetch(work, who, "none"), route=route))


def _notices(work: WorkingState, character: Character) -> bool:
    """Whether smoke or flame is in their room, or a player's character who can warn them."""
    room = work.board.room_of.get(character.at)
    in_sight = room.squares if room else work.layout.within([character.at], _SIGHT_FEET)
    spend(5 + len(in_sight) // 4)
    warners = {
        other.at for other in work.characters.values() if other.role == "player" and not other.helpless
    }
    return any(not signs.isdisjoint(in_sight) for signs in (work.smoke(), work.smouldering, warners))


def _way_out(work: WorkingState, start: Square) -> list[Square]:
    """A way off the map that enters no flames. Whoever is cut off makes for clear air, or at least off the fire."""
    layout = with_doors_open(work).avoiding(work.fires.flames)
    open_squares = layout.connected([start]) - work.fires.burning.keys()
    spend(20 + len(open_squares) + len(work.smoke()) // 4)
    choices = [{OUTSIDE}, open_squares - work.smoke(), open_squares]
    return way_to(work, layout, start, [goals for goals in choices if goals]) or []


def _one_move(runner: Character, route: list[Square]) -> list[Square]:
    """As much of the route as is left of this round's 30 ft; for the choking, one square."""
    if runner.choking:
        return [] if runner.turn.steps else route[:1]
    return route[: squares_within(runner, route, MOVE_FEET)]
