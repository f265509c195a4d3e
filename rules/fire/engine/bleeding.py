"""The dying, at a table that plays their bleeding."""

from rules.fire.engine.harm import hurt, note_conditions, tell_condition
from rules.fire.engine.working_state import WorkingState
from rules.fire.model import events as ev
from rules.fire.model.character import Character

STABLE_PERCENT = 10


def bleed(work: WorkingState) -> None:
    """Roll for each who is dying, in the way of their system."""
    for character in list(work.characters.values()):
        if character.bleeds:
            roll = _make_death_save if character.at_zero == "death_saves" else _bleed_on
            roll(work, character)


def _bleed_on(work: WorkingState, character: Character) -> None:
    """They become stable, or lose a hit point."""
    who = character.id
    die = work.dice_of(who).roll(100)
    stops = die <= STABLE_PERCENT
    work.tell(ev.Bled(work.round, character.name, die, stops, who_id=who))
    if stops:
        make_stable(work, who)
    else:
        hurt(work, who, "bleeding", given=1)


def _make_death_save(work: WorkingState, character: Character) -> None:
    who = character.id
    die = work.dice_of(who).roll(20)
    after = work.characters[who] = character.after_death_save(die)
    work.tell(
        ev.DeathSaved(work.round, character.name, die, after.saves_made, after.saves_failed, who_id=who)
    )
    note_conditions(work, character)


def make_stable(work: WorkingState, who: int) -> None:
    """Stop someone's dying, until they are hurt again."""
    work.characters[who] = work.characters[who].stabilised()
    tell_condition(work, who, "stable")
