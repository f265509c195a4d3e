"""The future, by playing the present scene forward with the real rules."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from math import comb
from statistics import NormalDist, median_low

from msgspec import Struct
from msgspec.structs import replace

from rules.dice import Dice
from rules.fire.actions.dousing import DOUSING_DIE
from rules.fire.engine.collapse import threatened
from rules.fire.engine.round import advance
from rules.fire.engine.working_state import WorkingState
from rules.fire.model.grid import Square, is_edge
from rules.fire.model.scene import Scene, State

_EXACT_UP_TO_HP = 1000
_EXACT_AMONG_SEVERAL = 100


class Future(Struct, frozen=True):
    """One run. `smoke` and `flames` give the rounds until each reaches a character's square."""

    caught: set[Square]
    squares: int
    out: bool
    beams: bool
    ceiling: bool
    smoke: dict[int, int]
    flames: dict[int, int]
    largest: int = 0


class Threat(Struct, frozen=True):
    """The chance that something arrives, and its median wait in the runs where it does."""

    chance: float
    rounds: int


class Forecast(Struct, frozen=True):
    """`squares` is the size at the end in the 10th, 50th and 90th run of a hundred, over all the fires.

    `largest` is the median size of the largest fire.
    """

    runs: int
    rounds: int
    caught: dict[Square, float]
    squares: tuple[int, int, int]
    out: float
    beams: float
    ceiling: float
    smoke: dict[int, Threat]
    flames: dict[int, Threat]
    largest: int = 0


def one_future(scene: Scene, rounds: int, dice: Dice) -> Future:
    """Nobody moves but those who flee, and bucket lines go on."""
    work = WorkingState(scene, dice, telling=False)
    smoke: dict[int, int] = {}
    flames: dict[int, int] = {}
    waiting, beams = work.living(), False
    for waited in range(rounds + 1):
        if waited:
            advance(work)
        if waiting:
            waiting = _watch(work, waiting, waited, smoke, flames)
        beams = beams or bool(threatened(work))
        if not (work.fires.burning or work.smouldering):
            break
    ceiling = len(work.fallen) > len(scene.state.fallen)
    burnt_out = (place for place in work.gone - scene.state.gone if not is_edge(place))
    caught = {*scene.state.burning, *work.caught, *burnt_out}
    largest = len(work.fires.largest().burning)
    return Future(
        caught, len(work.fires.burning), not work.burns, beams or ceiling, ceiling, smoke, flames, largest
    )


def forecast(played: Iterable[Future], rounds: int) -> Forecast:
    """The chances over these runs, each of so many `rounds`. Only one run's squares are held at a time."""
    caught, futures = Counter[Square](), []
    for future in played:
        caught.update(future.caught)
        futures.append(replace(future, caught=set()))
    runs = len(futures)
    sizes = sorted(future.squares for future in futures)
    return Forecast(
        runs,
        rounds,
        {square: count / runs for square, count in caught.items()},
        (sizes[runs // 10], sizes[runs // 2], sizes[runs * 9 // 10]),
        sum(future.out for future in futures) / runs,
        sum(future.beams for future in futures) / runs,
        sum(future.ceiling for future in futures) / runs,
        _threats([future.smoke for future in futures]),
        _threats([future.flames for future in futures]),
        sorted(future.largest for future in futures)[runs // 2],
    )


def gallons_needed(state: State, chance: Fraction) -> int:
    """The least water that, thrown at once, puts the fire out with this chance.

    Among several fires each gets its own throw, and all share the risk equally.
    """
    if not state.burning:
        return state.objects_alight
    if not state.lesser_fires:
        return _gallons(state.hp, chance, _EXACT_UP_TO_HP)
    pools = Counter([state.hp, *(fire.hp for fire in state.lesser_fires)])
    each = float(chance) ** (1 / pools.total())
    return sum(count * _gallons(hp, each, _EXACT_AMONG_SEVERAL) for hp, count in pools.items())


def _gallons(hp: int, chance: Fraction | float, exact_up_to: int) -> int:
    return bisect_left(range(hp + 1), True, key=lambda gallons: _reaches(gallons, hp, exact_up_to) >= chance)


def _reaches(dice: int, total: int, exact_up_to: int) -> Fraction | float:
    """The chance that so many d6 come to `total` or more."""
    if dice == 0:
        return 0.0
    if total > exact_up_to:  # with many dice the bell curve is as good, and far quicker
        spread = (dice * (DOUSING_DIE**2 - 1) / 12) ** 0.5
        return 1 - NormalDist(dice * (DOUSING_DIE + 1) / 2, spread).cdf(total - 0.5)
    terms = range(max(0, (total - 1 - dice) // DOUSING_DIE + 1))
    short = sum((-1) ** k * comb(dice, k) * comb(total - 1 - DOUSING_DIE * k, dice) for k in terms)
    return 1 - Fraction(short, DOUSING_DIE**dice)


def _watch(
    work: WorkingState, waiting: list[int], waited: int, smoke: dict[int, int], flames: dict[int, int]
) -> list[int]:
    """Note whom smoke and flames have now reached. Gives those whom the flames have not."""
    fires, unreached = work.fires, []
    plumes, reach = fires.plumes(fires.flames), fires.first.front.reach
    for who in waiting:
        character = work.characters[who]
        if who not in smoke and work.layout.smoky(character.at, plumes) and character.alive:
            smoke[who] = waited
        if (fires.others or character.at in reach) and fires.can_strike(character.at) and character.alive:
            flames[who] = waited
        else:
            unreached.append(who)
    return unreached


def _threats(arrivals: list[dict[int, int]]) -> dict[int, Threat]:
    waits: dict[int, list[int]] = {}
    for arrival in arrivals:
        for who, rounds in arrival.items():
            waits.setdefault(who, []).append(rounds)
    return {who: Threat(len(rounds) / len(arrivals), median_low(rounds)) for who, rounds in waits.items()}
