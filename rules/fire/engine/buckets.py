"""Water that has to be carried: filling a bucket, and feeding a bucket line."""

from collections.abc import Collection

from rules.fire.engine.board import Board
from rules.fire.engine.layout import Layout
from rules.fire.engine.working_state import WorkingState
from rules.fire.model.character import NOBODY, Character
from rules.fire.model.grid import OUTSIDE, Square
from rules.fire.model.scene import Dousing


def is_at_the_water(board: Board, layout: Layout, at: Square) -> bool:
    """Whether a bucket can be filled here: in or beside deep water, or off the map if it has none."""
    if not board.water:
        return at == OUTSIDE
    return not layout.within_touch(at).isdisjoint(board.water)


def fill_bucket(work: WorkingState, who: int) -> None:
    """Fill the bucket of a player's character who is at the water. It costs nothing, so nobody has to ask."""
    character = work.characters[who]
    wants_water = character.role == "player" and not (character.full_bucket or character.helpless)
    if work.water == "carried" and wants_water and is_at_the_water(work.board, work.layout, character.at):
        work.update(who, full_bucket=True)
        work.note(who, "bucket_filled")


def empty_bucket(work: WorkingState, who: int) -> None:
    """Use up a character's bucket. Any throw takes all of it."""
    if who != NOBODY:
        work.update(who, full_bucket=False)


def dry_lines(
    lines: Collection[Dousing], people: Collection[Character], board: Board, layout: Layout
) -> list[int]:
    """The characters whose bucket lines have nobody at the water. One who fills buckets feeds one line.

    A thrower who stands at the water needs nobody, and nor does a line that the GM has given.
    """
    throwers = {line.by for line in lines}
    able = [other for other in people if other.can_act and not other.carried_by and other.role != "foe"]
    at_the_water = {other.id for other in able if is_at_the_water(board, layout, other.at)}
    fillers = len(at_the_water - throwers)
    need_water = [line.by for line in lines if line.agent == "water" and not line.by_gm]
    in_need = [who for who in need_water if who and who not in at_the_water]
    return in_need[fillers:]
