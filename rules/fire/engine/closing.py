"""What ends every round and every action."""

from rules.fire.engine.arriving import loosen_holds
from rules.fire.engine.buckets import fill_bucket
from rules.fire.engine.finding import look_round, uncover_rooms
from rules.fire.engine.working_state import WorkingState
from rules.fire.model import events as ev
from rules.fire.model.character import Character


def close_step(work: WorkingState) -> None:
    """Bring secrets to light, settle what has changed for each character, and tell how the fire now stands."""
    if work.secrets.areas:
        uncover_rooms(work)
    if work.secrets.hidden or work.telling:
        for who in list(work.characters):
            look_round(work, who)
    if work.characters:
        loosen_holds(work)
    if work.telling:  # in a forecast, nobody is waited for or throws
        for who, character in work.characters.items():
            fill_bucket(work, who)
            if character.standing_by and is_in_danger(work, character):
                call_back(work, who)
    _take_stock(work)


def is_in_danger(work: WorkingState, character: Character) -> bool:
    """Whether smoke, flames or a foe have reached a character."""
    if character.alight or character.at in work.smoke() or work.fires.can_strike(character.at):
        return True
    foes_stand_on = {other.at for other in work.known() if other.at_large}
    return character.role != "foe" and not foes_stand_on.isdisjoint(work.layout.within_touch(character.at))


def call_back(work: WorkingState, who: int) -> None:
    """Have the rounds wait for a character again, if they were standing by."""
    if work.characters[who].standing_by:
        work.update(who, standing_by=False)
        work.note(who, "called_back")


def _take_stock(work: WorkingState) -> None:
    """Tell whether fires have merged, changed size or gone out since the last step, and end with their measure."""
    fires = work.fires
    largest = fires.largest() if fires.others else fires.first
    burns = largest.size is not None or work.burns
    if fires.merged:
        fires.merged = False
        work.tell(ev.Merged(work.round, len(fires.in_order())))
    if largest.size and largest.size is not work.last_size:
        grew = work.last_size is None or largest.size.least_squares > work.last_size.least_squares
        work.tell(ev.Resized(work.round, largest.size.name, grew))
    if work.was_burning and not burns:
        work.bucket_lines.clear()
        for who in work.characters:  # there may be no more rounds for them to get their breath in
            work.update(who, choked=0)
        work.tell(ev.WentOut(work.round))
    work.was_burning = burns
    work.last_size = largest.size
    work.lit = work.lit or burns
    if work.telling:
        others = fires.in_order()[1:]
        work.tell(
            ev.Measured(
                work.round,
                squares=len(largest.burning),
                hp=largest.hp,
                max_hp=largest.max_hp,
                others=len(others),
                other_squares=len(fires.burning) - len(largest.burning),
                other_hp=sum(fire.hp for fire in others),
            )
        )
