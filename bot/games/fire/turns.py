"""Whose turn it is: when a round plays itself, and who is called to the table."""

from msgspec import Struct

from bot.games.fire.access import FireAccess
from bot.store.records import Fire
from rules.fire import Character, State


class Summons(Struct, frozen=True):
    """Users to ping, and why: `round` for the players, `ready` or `stuck` for the GM."""

    reason: str
    user_ids: tuple[int, ...]


def plays_itself(access: FireAccess, actor: Character | None, after: State) -> bool:
    """Whether this step, of the user's own character, was the last that the round waited for."""
    own_turn = actor is not None and actor.waiting and actor in access.own_characters
    return after.pace == "auto" and own_turn and after.lit and not after.over and not _waiting(after)


def summons_after(
    before: Fire, fire: Fire, user_id: int, present: set[int], *, ticked: bool
) -> Summons | None:
    """`present` are the users who have done something at this fire themselves; a file can name anyone."""
    state = fire.scene.state
    if state.pace == "live" or state.over or not state.lit:
        return None
    if waiting := _waiting(state):
        players = (fire.players.get(character.id) for character in waiting)
        called = tuple(dict.fromkeys(user for user in players if user is not None and user in present))
        return Summons("round", called) if ticked and called else None
    if fire.gm_id is None or fire.gm_id == user_id or not (ticked or _waiting(before.scene.state)):
        return None
    return Summons("stuck" if ticked else "ready", (fire.gm_id,))


def _waiting(state: State) -> list[Character]:
    return [character for character in state.characters if character.waiting]
