"""The dice of what is done between two ticks."""

from bot.store.records import Fire
from rules.budget import spend
from rules.dice import seeded


class ActionDice:
    """Each round, each character has a run of dice for each kind of action, and takes it up where they left off.

    So undoing an action is no way to roll again, whatever else is done before it is repeated.
    """

    def __init__(self, fire: Fire, run: str) -> None:
        self._dice = seeded(fire.seed, "action", fire.scene.state.round, run)
        self._before, self._run = fire.round.dice_used, run
        self._used = self._before.get(run, 0)
        spend(self._used)
        for _ in range(self._used):
            self._dice.draw(1)

    @property
    def used(self) -> dict[str, int]:
        """How far every run of this round has now come."""
        return self._before | {self._run: self._used} if self._used else self._before

    def roll(self, sides: int) -> int:
        """The next die of the run."""
        return self.draw(sides) + 1

    def draw(self, count: int) -> int:
        """The next lot of the run."""
        self._used += 1
        return self._dice.draw(count)
