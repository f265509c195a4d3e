"""Who may act. The bot notes a second action in a round, and leaves the judgement to the table."""

from msgspec.structs import replace

from rules.fire.engine.working_state import WorkingState
from rules.fire.model import events as ev
from rules.fire.model.character import Character
from rules.refusal import Refusal


def require_conscious(character: Character) -> None:
    """Refuse a character who is in no state to act."""
    if not character.conscious:
        raise Refusal("cannot-act", name=character.name, health=character.health)


def take_action(work: WorkingState, who: int, *, by_gm: bool) -> None:
    """The GM can act for anyone."""
    character = work.characters[who]
    if not by_gm:
        require_conscious(character)
        if character.choking:
            raise Refusal("choking", name=character.name)
    if character.turn.actions:
        note(work, who, "second_action")
    work.update(who, turn=replace(character.turn, actions=character.turn.actions + 1))


def note(work: WorkingState, who: int | None, remark: ev.Remark) -> None:
    """Tell a remark for the table to judge."""
    work.tell(ev.Noted(work.round, name_of(work, who), remark))


def name_of(work: WorkingState, who: int | None) -> str:
    """Nobody's name, for what the GM does without a character."""
    return "" if who is None else work.characters[who].name
