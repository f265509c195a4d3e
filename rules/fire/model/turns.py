"""What a character may still do in a round."""

from typing import Literal

from rules.fire.model.character import Character
from rules.fire.model.grid import FEET_PER_SQUARE, feet
from rules.refusal import Refusal

MOVE_FEET = 30
DOUBLE_MOVE_FEET = 60

# What holds whoever acts. Nothing holds the GM. At a "lax" table a player's character must be able to act,
# and going beyond a round's limits is only noted. At a "strict" one it is refused.
Limits = Literal["none", "lax", "strict"]


def why_cannot_act(character: Character, limits: Limits, *, full_round: bool = False) -> Refusal | None:
    """Why a character cannot take an action now; None if they can. A `full_round` one allows a 5-ft step before it."""
    if limits == "none":
        return None
    if character.helpless:
        return why_helpless(character)
    if character.choking:
        return Refusal("choking", name=character.name)
    if limits == "lax":
        return None
    if character.turn.actions:
        return Refusal("already-acted", name=character.name)
    moved = feet(character.turn.steps)
    if moved > (FEET_PER_SQUARE if full_round else MOVE_FEET):
        return Refusal("moved-too-far", name=character.name, feet=moved)
    return None


def why_cannot_move(character: Character, limits: Limits) -> Refusal | None:
    """Why a character cannot take one more step; None if they can."""
    if limits == "none":
        return None
    if character.helpless:
        return why_helpless(character)
    if character.choking and character.turn.steps:
        return Refusal("choking", name=character.name)
    if limits == "strict" and feet(character.turn.steps) >= most_feet(character):
        return Refusal("no-move-left", name=character.name)
    return None


def can_only_stumble(character: Character, limits: Limits) -> bool:
    """Whether choking holds them to one square, with nobody in their arms."""
    return character.choking and limits != "none"


def most_feet(character: Character) -> int:
    """How far a strict table lets them go in all this round."""
    if character.turn.full_round:
        return FEET_PER_SQUARE
    return MOVE_FEET if character.turn.actions else DOUBLE_MOVE_FEET


def why_helpless(character: Character) -> Refusal:
    """Why someone who is helpless can do nothing."""
    if character.conscious:
        return Refusal("asleep", name=character.name)
    return Refusal("cannot-act", name=character.name, health=character.health)
