"""A fire as one creature: its squares, its size and its pool of hit points."""

from collections.abc import Collection, Iterable

from rules.fire.engine.front import Front
from rules.fire.engine.layout import Layout
from rules.fire.model.grid import Edge, Square
from rules.fire.model.size import size_of


class Fire:
    """`burning` gives each square's Hit Die. After gaining or losing any, `refit` brings its size up to date."""

    def __init__(
        self,
        burning: dict[Square, int],
        next_to: Iterable[Square | Edge] = (),
        hp: int = 0,
        since: int = 0,
        beaten_back: int = 0,
    ) -> None:
        self.burning, self.hp, self.since, self.beaten_back = burning, hp, since, beaten_back
        self.size = size_of(len(burning))
        self.front = Front(burning, next_to)
        self._hit_dice = sum(burning.values())

    @property
    def max_hp(self) -> int:
        """One Hit Die for each square, and the bonus for its size."""
        return self._hit_dice + self.size.bonus_hp if self.size else self._hit_dice

    def gain(self, layout: Layout, square: Square, hit_die: int) -> None:
        """A square has caught."""
        self.burning[square] = hit_die
        self._hit_dice += hit_die
        self.hp += hit_die
        self.front.extend(layout, square)

    def lose(self, layout: Layout, squares: Collection[Square]) -> None:
        """These squares no longer burn."""
        for square in squares:
            self._hit_dice -= self.burning.pop(square)
        self.front.review(layout, {near for at in squares for near in (at, *layout.around[at])})

    def absorb(self, layout: Layout, other: "Fire") -> None:
        """Become one with another fire: one size bonus, the damage of both, and the older clock."""
        damage = self.max_hp - self.hp + other.max_hp - other.hp
        for square, hit_die in other.burning.items():
            self.gain(layout, square, hit_die)
        self.size = max(self.size, other.size, key=lambda size: size.bonus_hp if size else 0)
        self.hp = self.max_hp - damage
        self.since, self.beaten_back = min(self.since, other.since), max(self.beaten_back, other.beaten_back)

    def refit(self) -> None:
        """Take the size of its squares, keeping the one pool of hit points."""
        bonus_before = self.size.bonus_hp if self.size else 0
        size = self.size = size_of(len(self.burning))
        if size is None:
            self.hp = self.beaten_back = self.since = 0
            return
        if size.bonus_hp > bonus_before:
            self.hp += size.bonus_hp - bonus_before
        if not 0 < self.hp <= self._hit_dice + size.bonus_hp:
            self.hp = self.max_hp if self.hp > 0 else 1
