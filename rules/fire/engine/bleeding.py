"""The dying, at a table that plays their bleeding."""

from rules.fire.engine.harm import hurt, tell_condition
from rules.fire.engine.working_state import WorkingState
from rules.fire.model import events as ev

STABLE_PERCENT = 10


def bleed(work: WorkingState) -> None:
    """Roll for each who is dying: they become stable, or lose a hit point."""
    for character in list(work.characters.values()):
        if character.bleeds:
            who = character.id
            die = work.dice_of(who).roll(100)
            stops = die <= STABLE_PERCENT
            work.tell(ev.Bled(work.round, character.name, die, stops, who_id=who))
            if stops:
                make_stable(work, who)
            else:
                hurt(work, who, "bleeding", given=1)


def make_stable(work: WorkingState, who: int) -> None:
    """Stop someone's bleeding, until they are hurt again."""
    work.update(who, stable=True)
    tell_condition(work, who, "stable")
