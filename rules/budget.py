"""Counting the work that the rules do, so that a caller can bound it without a clock.

A unit is about a microsecond: one square looked at, or one die. Whatever loops over squares, objects, dice or rounds
calls `spend` first. Spending changes no result, and outside any `Budget` it is not even counted.
"""

from contextvars import ContextVar
from sys import maxsize


class OverBudget(Exception):
    """The work was given up part-way. The rules change nothing that they are given, so it can be begun again."""


class Budget:
    """Within `with Budget(units)`, spending any more raises OverBudget. One inside another is charged to both."""

    def __init__(self, units: int = maxsize) -> None:
        self.units = units
        self.spent = 0

    def __enter__(self) -> "Budget":
        self._outer = _current.get()
        if self._outer:
            self.units = min(self.units, self._outer.units - self._outer.spent)
        _current.set(self)
        return self

    def __exit__(self, *_: object) -> None:
        _current.set(self._outer)
        if self._outer:
            self._outer.spent += self.spent


_current: ContextVar[Budget | None] = ContextVar("budget", default=None)


def spend(units: int) -> None:
    """Count work that is about to be done. Raises OverBudget if it does not fit."""
    if budget := _current.get():
        budget.spent += units
        if budget.spent > budget.units:
            raise OverBudget
