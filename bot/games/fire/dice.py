"""The dice of what is done between two ticks."""

from bot.store.records import StoredFire
from rules.budget import spend
from rules.dice import seeded


class ActionDice:
    """One run of dice, taken up where it was left off.

    Each round, each character has a run for each kind of action. So undoing an action is no way to roll again,
    whatever else is done before it is repeated.
    """

    def __init__(self, fire: StoredFire, run: str) -> None:
        self._run = run
        self._dice = seeded(fire.seed, "action", fire.scene.state.round, run)
        self._drawn = fire.round.dice_used.get(run, 0)
        spend(self._drawn)
        for _ in range(self._drawn):
            self._dice.draw(1)

    @property
    def used(self) -> dict[str, int]:
        """How far this run has now come, as an entry of `Round.dice_used`. One that was never used has none."""
        return {self._run: self._drawn} if self._drawn else {}

    def roll(self, sides: int) -> int:
        """The next die of the run."""
        return self.draw(sides) + 1

    def draw(self, count: int) -> int:
        """The next lot of the run."""
        self._drawn += 1
        return self._dice.draw(count)
