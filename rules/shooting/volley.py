"""Many shots at once, and their tally."""

from collections import Counter
from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from rules.dice import Dice
from rules.shooting.group import Fighter
from rules.shooting.shot import Shot, ShotResult, shoot

Outcome = Literal["hit", "unknown", "armour", "smoke", "stray_hit", "stray_unknown", "stray_miss", "miss"]

_AIMED: dict[str, Outcome] = {"hit": "hit", "unknown": "unknown", "stopped": "armour", "smoke": "smoke"}
_STRAYED: dict[str, Outcome] = {"hit": "stray_hit", "unknown": "stray_unknown"}


class Toll(Struct):
    """What a volley did to one fighter. `maybe` holds the best AC hit by each shot that awaits an AC."""

    hits: int = 0
    damage: int = 0
    maybe: tuple[int, ...] = ()


def volley(shot: Shot, shots: int, dice: Dice) -> tuple[ShotResult, ...]:
    """Each shot picks its own target, unless one fighter is named."""
    return tuple(shoot(shot, dice) for _ in range(shots))


def outcome_of(aimed: bool, verdict: str) -> Outcome:
    return _AIMED[verdict] if aimed else _STRAYED.get(verdict, "stray_miss")


def outcome(result: ShotResult) -> Outcome:
    return outcome_of(result.course == "on_target", result.check.verdict) if result.check else "miss"


def tally(results: Iterable[ShotResult]) -> Counter[Outcome]:
    return Counter(map(outcome, results))


def tolls(results: Iterable[ShotResult]) -> dict[Fighter, Toll]:
    struck: dict[Fighter, Toll] = {}
    for check in (result.check for result in results if result.check):
        if check.verdict == "hit":
            toll = struck.setdefault(check.fighter, Toll())
            toll.hits += 1
            toll.damage += check.harm
        elif check.verdict == "unknown":
            struck.setdefault(check.fighter, Toll()).maybe += (check.best_ac_hit,)
    return struck
