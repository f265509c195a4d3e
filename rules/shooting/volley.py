"""Many shots at once, and their tally."""

from collections import Counter
from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from rules.dice import Dice
from rules.refusal import require
from rules.shooting.group import Fighter
from rules.shooting.shot import Shot, ShotResult, resolve

ShotOutcome = Literal["hit", "unknown", "armour", "smoke", "stray_hit", "stray_unknown", "stray_miss", "miss"]

_AIMED: dict[str, ShotOutcome] = {"hit": "hit", "unknown": "unknown", "stopped": "armour", "smoke": "smoke"}
_STRAYED: dict[str, ShotOutcome] = {"hit": "stray_hit", "unknown": "stray_unknown"}


class Toll(Struct):
    """What a volley did to one fighter. `maybe` holds the best AC hit by each shot that awaits an AC."""

    hits: int = 0
    damage: int = 0
    maybe: tuple[int, ...] = ()


def volley(shot: Shot, shots: int, dice: Dice) -> tuple[ShotResult, ...]:
    """Take a shot so many times. Each picks its own target, unless one fighter is named."""
    shot.check()
    require(shots >= 1, "shots", shots)
    return tuple(resolve(shot, dice) for _ in range(shots))


def outcome_of(aimed: bool, verdict: str) -> ShotOutcome:
    """The outcome of a check's verdict, on the target if `aimed`, else on a stray's victim."""
    return _AIMED[verdict] if aimed else _STRAYED.get(verdict, "stray_miss")


def outcome(result: ShotResult) -> ShotOutcome:
    """The heading under which a shot is counted."""
    return outcome_of(result.course == "on_target", result.check.verdict) if result.check else "miss"


def tally(results: Iterable[ShotResult]) -> Counter[ShotOutcome]:
    """How many shots came to each outcome."""
    return Counter(map(outcome, results))


def tolls(results: Iterable[ShotResult]) -> dict[Fighter, Toll]:
    """What the shots did to each fighter who was hit, or may have been."""
    struck: dict[Fighter, Toll] = {}
    for check in (result.check for result in results if result.check):
        if check.verdict == "hit":
            toll = struck.setdefault(check.fighter, Toll())
            toll.hits += 1
            toll.damage += check.harm
        elif check.verdict == "unknown":
            struck.setdefault(check.fighter, Toll()).maybe += (check.best_ac_hit,)
    return struck
