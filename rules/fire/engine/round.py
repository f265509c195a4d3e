"""The order of a round."""

from collections.abc import Callable, Sequence

from rules.budget import spend
from rules.fire.engine.air import breathe_clear_air, breathe_smoke
from rules.fire.engine.attacks import make_attacks
from rules.fire.engine.bleeding import bleed
from rules.fire.engine.cells import Mask
from rules.fire.engine.closing import close_step
from rules.fire.engine.collapse import collapse
from rules.fire.engine.dousing import work_bucket_lines
from rules.fire.engine.fleeing import flee
from rules.fire.engine.harm import burn_on, fire_hits, hurt
from rules.fire.engine.sparks import throw_sparks
from rules.fire.engine.spread import burn_objects, settle
from rules.fire.engine.working_state import WorkingState
from rules.fire.model import events as ev
from rules.fire.model.character import Turn
from rules.fire.model.grid import Square
from rules.fire.model.size import FIRE_DIE
from rules.fire.model.targets import Target

_FRESH_TURN = Turn()


def advance(
    work: WorkingState, targets: Sequence[Target] = (), foes_turn: Callable[[], None] | None = None
) -> None:
    """Play one round on the working state. Each part is skipped when it has nothing to do, for a forecast's sake.

    Foes do what any character can, which the engine knows nothing of. So the caller plays the `foes_turn`, if any.
    """
    spend(40 + 8 * len(work.characters))
    work.round += 1
    if work.bleeding:
        bleed(work)
    if foes_turn:
        foes_turn()
    if work.fleeing:
        flee(work)
    flames_before = work.fires.flames
    if work.smouldering:
        burn_objects(work)
    if work.fires.others:
        for fire in work.fires.in_order():
            spend(30 + len(work.characters) // 8 + len(targets))
            make_attacks(work, fire, targets)
    else:
        make_attacks(work, work.fires.first, targets)
    if work.wind:
        throw_sparks(work, work.wind)
    settle(work)
    if work.characters:
        # A square that has only just caught acts from the next round.
        _endure(work, flames_before & work.fires.flames)
    collapse(work)
    if work.bucket_lines:
        work_bucket_lines(work)
    close_step(work)


def _endure(work: WorkingState, flames: Mask) -> None:
    """Play each living character's hazards: standing in fire, being alight, the air. Then give them a fresh turn."""
    characters = work.characters
    plumes = work.fires.plumes(flames)
    for who, character in characters.items():
        if not character.alive:
            continue
        at = character.at
        if at in work.fires.burning and flames >> work.layout.cells.numbers[at] & 1:
            work.tell(ev.StoodInFire(work.round, character.name, at, who_id=who))
            fire_hits(work, who)
        if characters[who].alight_since is not None:
            burn_on(work, who)
        untouched = characters[who] is character
        if untouched or characters[who].alive:
            smoky = work.layout.smoky(at, plumes)
            if character.turn.breathed:  # this round's air was settled with their move
                if not smoky:
                    work.update(who, choked=0)
            elif smoky:
                breathe_smoke(work, who)
            else:
                breathe_clear_air(work, who, hot=flames != 0 and _in_burning_house(work, at))
        if character.turn is not _FRESH_TURN:
            if character.turn.oiled and not work.building.is_water(at):
                hurt(work, who, "flask", 1, FIRE_DIE)
            work.update(who, turn=_FRESH_TURN)


def _in_burning_house(work: WorkingState, square: Square) -> bool:
    return square in work.board.room_of and work.fires.in_house(work.board.house_of[square]) is not None
