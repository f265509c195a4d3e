"""Whose turn it is: when a round plays itself, and who is called to the table."""

from collections.abc import Mapping

from bot.games.fire.access import FireAccess, still_waiting
from bot.store.records import PingKind, PostKind, Step, StoredFire
from bot.views import FireView
from rules.fire.model.scene import State


def plays_itself(access: FireAccess, who: int, after: State) -> bool:
    """Whether an action sets off the next round: at `pace:auto`, the user's own character was the last awaited."""
    was_awaited = any(character.id == who and character.waiting for character in access.own_characters)
    return after.pace == "auto" and was_awaited and after.in_play and not still_waiting(after.characters)


def ping_after(before: StoredFire, step: Step, user_id: int) -> PingKind | None:
    """Why anyone is to be pinged after this user's step; None if nobody is."""
    state = step.scene.state
    if state.pace == "live" or not state.in_play:
        return None
    is_new_round = step.kind == "tick"
    if _awaited_players(state, before.players):
        return "round" if is_new_round else None
    by_the_gm = before.gm_id == user_id
    if is_new_round:  # and yet no player can act in it
        return None if by_the_gm else "stuck"
    # At `auto` even the GM is told, who may well expect the round to play itself.
    if by_the_gm and state.pace != "auto":
        return None
    return "ready" if _awaited_players(before.scene.state, before.players) else None


def users_to_ping(fire: FireView, kind: PostKind, present: set[int]) -> list[int]:
    """Whom a ping calls, as the fire stands when it is sent. Nobody, if it is no longer needed.

    Only players who are `present`, having done something at this fire themselves, are called. A file can name anyone.
    """
    state = fire.scene.state
    players = _awaited_players(state, fire.players)
    if kind == "round":
        return [player for player in players if player in present]
    is_needed = not players and state.pace != "live" and not state.over
    return [fire.gm_id] if is_needed and fire.gm_id is not None else []


def _awaited_players(state: State, players: Mapping[int, int | None]) -> list[int]:
    """The users for whose characters the round waits. A character with no player is the GM's to see to."""
    users = dict.fromkeys(players.get(character.id) for character in still_waiting(state.characters))
    return [user for user in users if user is not None]
