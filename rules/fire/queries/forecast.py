"""The future, by playing the present scene forward with the real rules."""

from collections import Counter
from collections.abc import Iterable
from statistics import median_low

from msgspec import Struct
from msgspec.structs import replace

from rules.dice.source import Dice
from rules.fire.engine.collapse import threatened_rooms
from rules.fire.engine.round import advance
from rules.fire.engine.working_state import WorkingState
from rules.fire.model.grid import Square
from rules.fire.model.scene import Scene


class Future(Struct, frozen=True):
    """One run. `smoke` and `flames` give, by id, the rounds until each reaches a character's square.

    `squares` burn at its end, and `largest` of them in the largest fire.
    """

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
    """Play so many rounds, or until the fire is out. Nobody moves but those who flee, and bucket lines go on."""
    work = WorkingState(scene, dice, dice, telling=False)
    smoke: dict[int, int] = {}
    flames: dict[int, int] = {}
    unreached = [character.id for character in scene.state.characters if character.alive]
    beams = False
    for waited in range(rounds + 1):
        if waited:
            advance(work)
        if unreached:
            unreached = _watch(work, unreached, waited, smoke, flames)
        beams = beams or bool(threatened_rooms(work))
        if not work.burns:
            break
    ceiling = len(work.fallen) > len(scene.state.fallen)
    return Future(
        caught={*scene.state.burning, *work.caught},
        squares=len(work.fires.burning),
        out=not work.burns,
        beams=beams or ceiling,
        ceiling=ceiling,
        smoke=smoke,
        flames=flames,
        largest=len(work.fires.largest().burning),
    )


def forecast(played: Iterable[Future], rounds: int) -> Forecast:
    """The chances over these runs, each of so many `rounds`. Only one run's squares are held at a time."""
    caught = Counter[Square]()
    futures = []
    for future in played:
        caught.update(future.caught)
        futures.append(replace(future, caught=set()))
    runs = len(futures)
    sizes = sorted(future.squares for future in futures)
    return Forecast(
        runs=runs,
        rounds=rounds,
        caught={square: count / runs for square, count in caught.items()},
        squares=(sizes[runs // 10], sizes[runs // 2], sizes[runs * 9 // 10]),
        out=sum(future.out for future in futures) / runs,
        beams=sum(future.beams for future in futures) / runs,
        ceiling=sum(future.ceiling for future in futures) / runs,
        smoke=_threats([future.smoke for future in futures]),
        flames=_threats([future.flames for future in futures]),
        largest=sorted(future.largest for future in futures)[runs // 2],
    )


def _watch(
    work: WorkingState, watched: list[int], waited: int, smoke: dict[int, int], flames: dict[int, int]
) -> list[int]:
    """Note in `smoke` and `flames` whom each has reached by this round. Gives those whom the flames have not."""
    fires = work.fires
    plumes = fires.plumes(fires.flames)
    reach = fires.first.front.reach
    unreached = []
    for who in watched:
        character = work.characters[who]
        if who not in smoke and work.layout.smoky(character.at, plumes) and character.alive:
            smoke[who] = waited
        may_be_reached = fires.others or character.at in reach  # a quick test, which rules most out
        if may_be_reached and fires.can_strike(character.at) and character.alive:
            flames[who] = waited
        else:
            unreached.append(who)
    return unreached


def _threats(arrivals: list[dict[int, int]]) -> dict[int, Threat]:
    """Each character's threat, from the rounds that it took to reach them in each run."""
    waits: dict[int, list[int]] = {}
    for arrival in arrivals:
        for who, rounds in arrival.items():
            waits.setdefault(who, []).append(rounds)
    return {who: Threat(len(rounds) / len(arrivals), median_low(rounds)) for who, rounds in waits.items()}
