"""Bystanders who save themselves."""

from rules.budget import spend
from rules.fire.actions.movement import close_move, follow, squares_within, way_to, with_doors_open
from rules.fire.actions.turns import MOVE_FEET
from rules.fire.engine.working_state import WorkingState
from rules.fire.model.character import Character, carrier_of
from rules.fire.model.grid import OUTSIDE, Square

_SIGHT_FEET = 30  # under the open sky, where there is no room to go by


def flee(work: WorkingState) -> None:
    """Each who flees, and knows of the fire, goes a move towards the outside."""
    for who in work.fleeing:
        runner = work.characters[who]
        if runner.at == OUTSIDE or runner.hidden or runner.helpless or not work.burns:
            continue
        if not runner.alarmed:
            if not _notices(work, runner):
                continue
            work.update(who, alarmed=True)
        if carrier_of(runner, work.characters.values()):
            continue
        if route := _one_move(runner, _way_out(work, runner.at)):
            follow(work, who, [], route, None, by_gm=True)
            close_move(work, who, None)


def _notices(work: WorkingState, character: Character) -> bool:
    """Whether smoke or flame is in their room, or a player's character who can warn them."""
    room = work.board.room_of.get(character.at)
    seen = room.squares if room else work.layout.within([character.at], _SIGHT_FEET)
    spend(5 + len(seen) // 4)
    warners = {it.at for it in work.characters.values() if not it.bystander and not it.helpless}
    return any(not signs.isdisjoint(seen) for signs in (work.smoke(), work.smouldering, warners))


def _way_out(work: WorkingState, start: Square) -> list[Square]:
    """Never through flames. Whoever is cut off makes for clear air, or at least off a burning square."""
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
