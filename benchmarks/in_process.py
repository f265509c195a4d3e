"""What needs no bot."""

import time
import timeit
from collections.abc import AsyncIterator, Callable
from functools import partial
from random import SystemRandom
from statistics import median

import d20

from benchmarks.rig import Row, ms
from bot.cards.odds import odds_card
from bot.cards.roll import write_roll
from bot.parsing.dice import read_dice
from bot.parsing.roster import read_group
from bot.wording import words
from rules import RandomDice, Shot, crowd
from rules.dice import Expression
from rules.dice.limits import check_tree, mean_dice
from rules.shooting.odds import mean_damage

_HEAVY = (
    "1000d1000",
    "500d2-900",
    "15d1000-7000",
    "1000d2!kh500",
    "1000d1000kh500",
    "100d20rr<20",
    "2d1000kh1",
    "d220*d220-9",
    "9d6!-500",
    "+".join(f"d{1000 - n}ro<500e>900" for n in range(21)),
)


async def dice() -> AsyncIterator[Row]:
    """Both keep a cache of parsed expressions, so both are timed with it and without."""
    source = RandomDice(SystemRandom())
    for text in ("1d20+5", "8d6"):
        cached = _speedup(lambda text=text: read_dice(text).roll(source), lambda text=text: d20.roll(text))
        fresh = _speedup(
            lambda text=text: read_dice.__wrapped__(text).roll(source),
            lambda text=text: d20.roll(text, allow_comments=True),  # which it never caches
        )
        yield (
            f"parse and roll `{text}`, speed against the `d20` package",
            "≥ 1 ×",
            f"{cached}; uncached, {fresh}",
        )
    for what, use in (("roll", _rolled), ("average", _averaged)):
        seconds, text = max((min(timeit.repeat(partial(use, it), number=1, repeat=3)), it) for it in _HEAVY)
        yield (
            f"parse and {what} the slowest of {len(_HEAVY)} heavy expressions",
            "< 50 ms",
            f"{ms(seconds)} (`{text[:24]}`)",
        )


def _unseen(text: str) -> Expression:
    for cached in (read_dice, check_tree, mean_dice):
        cached.cache_clear()
    return read_dice(text)


def _rolled(text: str) -> None:
    write_roll(_unseen(text).roll(RandomDice(SystemRandom())), words("en"))


def _averaged(text: str) -> None:
    mean_damage(Shot(crowd(1), damage=_unseen(text)))


def _speedup(*contenders: Callable[[], object]) -> str:
    # In turns, so that a busy spell slows both.
    turns = [[timeit.timeit(contender, number=300) / 300 for contender in contenders] for _ in range(70)]
    ours, theirs = map(min, zip(*turns, strict=True))
    return f"{theirs / ours:.1f} × ({ours * 1e6:.1f} µs against {theirs * 1e6:.1f} µs)"


async def odds() -> AsyncIterator[Row]:
    largest = ", ".join(
        f"200 {'foe' if n % 2 else 'pal'}{n} ac{n % 10}{'' if n % 2 else ' ally'}" for n in range(50)
    )
    for name, roster in (("a melee", "4 orcs ac6, Boris ac2 ally"), ("the largest roster", largest)):
        times = []
        for bonus in range(21):
            began = time.perf_counter()
            shot = Shot(read_group(roster), feet=60, bonus=bonus, damage=read_dice("1d6"))
            odds_card(shot, 1, words("en")).files[0].make()
            times.append(time.perf_counter() - began)
        yield f"`/odds` with its chart, {name}", "< 100 ms", ms(median(times))
