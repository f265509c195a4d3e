"""A fire as one creature: its squares, its size and its pool of hit points."""

from collections.abc import Collection, Iterable

from rules.fire.engine.front import Front
from rules.fire.engine.layout import Layout
from rules.fire.model.grid import Edge, Square
from rules.fire.model.size import size_of


class Fire:
    """One fire while it is played. After it gains or loses squares, `refit` brings its size up to date."""

    def __init__(
        self,
        burning: dict[Square, int],
        next_to: Iterable[Square | Edge] = (),
        hp: int = 0,
        since: int = 0,
        beaten_back: int = 0,
    ) -> None:
        self.burning = burning  # each square's Hit Die
        self.hp = hp
        self.since = since  # the round from which its ten minutes to a falling ceiling run
        self.beaten_back = beaten_back  # damage towards putting out its next square
        self.size = size_of(len(burning))
        self.front = Front(burning, next_to)
        self._hit_dice = sum(burning.values())  # their total, kept up as squares come and go

    @property
    def max_hp(self) -> int:
        """Its hit points when unhurt: the Hit Die of each square, and the bonus for its size."""
        return self._hit_dice + self.size.bonus_hp if self.size else self._hit_dice

    def gain(self, layout: Layout, square: Square, hit_die: int) -> None:
        """Add a square that has caught, with the hit points that it brings."""
        self.burning[square] = hit_die
        self._hit_dice += hit_die
        self.hp += hit_die
        self.front.extend(layout, square)

    def lose(self, layout: Layout, squares: Collection[Square]) -> None:
        """Take away squares that no longer burn."""
        for square in squares:
            self._hit_dice -= self.burning.pop(square)
        self.front.review(layout, {near for square in squares for near in (square, *layout.around[square])})

    def absorb(self, layout: Layout, other: "Fire") -> None:
        """Become one with another fire: one size bonus, the damage of both, and the older clock."""
        damage = (self.max_hp - self.hp) + (other.max_hp - other.hp)
        for square, hit_die in other.burning.items():
            self.gain(layout, square, hit_die)
        self.size = max(self.size, other.size, key=lambda size: size.bonus_hp if size else 0)
        self.hp = self.max_hp - damage
        self.since = min(self.since, other.since)
        self.beaten_back = max(self.beaten_back, other.beaten_back)

    def refit(self) -> None:
        """Take the size that its squares now make.

        Growing adds the difference between the two sizes' bonuses to its hit points. While any square burns they
        stay between 1 and its maximum.
        """
        bonus_before = self.size.bonus_hp if self.size else 0
        size = self.size = size_of(len(self.burning))
        if size is None:
            self.hp = self.beaten_back = self.since = 0
            return
        if size.bonus_hp > bonus_before:
            self.hp += size.bonus_hp - bonus_before
        if self.hp < 1:
            self.hp = 1
        elif self.hp > self._hit_dice + size.bonus_hp:
            self.hp = self.max_hp
