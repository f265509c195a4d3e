"""What many games of one scene come to."""

from collections import Counter
from collections.abc import Sequence
from statistics import fmean, median_low, mode

from msgspec import Struct

from rules.fire.model.building import Building
from rules.fire.model.grid import Square
from rules.fire.rehearsal.game import Ending
from rules.fire.rehearsal.staging import Stage


class Loss(Struct, frozen=True):
    """A bystander, the `chance` that they are not saved, and whether they are then mostly never `found`."""

    who: int
    chance: float
    found: bool


class Verdict(Struct, frozen=True, kw_only=True):
    """The figures of so many `games`. Each chance is the share of them in which the thing happened.

    `saved` is the mean. `saved_range` is from the 10th game of a hundred to the 90th, and `rounds` is the median.
    `losses` has the bystanders who were alive at the start and ever lost, and `heroes_lost` the chance of each hero who
    was; in both, the likeliest come first. `worst_place` is a square of the room in which most heroes went down.
    """

    games: int
    rounds: int
    unfinished: float
    saved: float
    saved_range: tuple[int, int]
    rescue_won: float
    losses: tuple[Loss, ...]
    fight_won: float
    any_hero_lost: float
    whole_party_lost: float
    heroes_lost: dict[int, float]
    worst_place: Square | None


def verdict_on(stage: Stage, endings: Sequence[Ending]) -> Verdict:
    """Sum up one game or more, all played from this stage."""
    games = len(endings)
    saved = sorted(ending.saved for ending in endings)
    falls = Counter(who for ending in endings for who in ending.fallen)
    return Verdict(
        games=games,
        rounds=median_low(ending.rounds for ending in endings),
        unfinished=fmean(not ending.finished for ending in endings),
        saved=fmean(saved),
        saved_range=(saved[games // 10], saved[games * 9 // 10]),
        rescue_won=fmean(ending.rescue_won for ending in endings),
        losses=_losses(stage, endings),
        fight_won=fmean(ending.fight_won for ending in endings),
        any_hero_lost=fmean(bool(ending.fallen) for ending in endings),
        whole_party_lost=fmean(0 < len(ending.fallen) == len(stage.party) for ending in endings),
        heroes_lost={who: count / games for who, count in falls.most_common()},
        worst_place=_worst_place(stage.scene.building, endings),
    )


def _losses(stage: Stage, endings: Sequence[Ending]) -> tuple[Loss, ...]:
    unsaved = Counter(who for ending in endings for who in ending.unsaved)
    unfound = Counter(who for ending in endings for who in ending.unfound)
    return tuple(
        Loss(who, count / len(endings), found=2 * unfound[who] <= count)
        for who, count in unsaved.most_common()
        if stage.scene.character(who).alive
    )


def _worst_place(building: Building, endings: Sequence[Ending]) -> Square | None:
    """The commonest square on which a hero went down, in the commonest room. All that is outdoors counts as one."""
    by_room: dict[Square | None, list[Square]] = {}
    for ending in endings:
        for square in ending.fallen.values():
            room = building.room_of.get(square)
            by_room.setdefault(room.squares[0] if room else None, []).append(square)
    worst_room = max(by_room.values(), key=len, default=[])
    return mode(worst_room) if worst_room else None
