"""A fire as one creature: its squares, its size and its pool of hit points."""

from collections.abc import Collection, Mapping

from rules.fire.engine.front import Front
from rules.fire.engine.layout import Layout
from rules.fire.model.grid import Square
from rules.fire.model.size import size_of


class Fire:
    """`burning` gives each square's Hit Die, and `flames` is the same squares as a mask."""

    def __init__(self, layout: Layout, burning: Mapping[Square, int], hp: int, beaten_back: int) -> None:
        self.burning, self.hp, self.beaten_back = dict(burning), hp, beaten_back
        self.flames = layout.cells.mask_of(burning)
        self.size = size_of(len(burning))
        self.front = Front(layout, self.burning, self.flames)
        self._hit_dice = sum(burning.values())

    @property
    def max_hp(self) -> int:
        """One Hit Die for each square, and the bonus for its size."""
        return self._hit_dice + self.size.bonus_hp if self.size else 0

    def resize(self, layout: Layout, caught: Mapping[Square, int], lost: Collection[Square]) -> None:
        """Gain squares, each with its Hit Die, and lose others, keeping the one pool of hit points."""
        numbers, burning = layout.cells.numbers, self.burning
        bonus_before = self.size.bonus_hp if self.size else 0
        for square in lost:
            self._hit_dice -= burning.pop(square)
            self.flames ^= 1 << numbers[square]
        for square, hit_die in caught.items():
            burning[square] = hit_die
            self._hit_dice += hit_die
            self.hp += hit_die
            self.flames |= 1 << numbers[square]
            self.front.extend(layout, square)
        if lost:
            self.front.review(layout, {near for at in lost for near in (at, *layout.around[at])})
        size = self.size = size_of(len(burning))
        if size is None:
            self.hp = self.beaten_back = 0
            return
        if size.bonus_hp > bonus_before:
            self.hp += size.bonus_hp - bonus_before
        if self.hp > self._hit_dice + size.bonus_hp:
            self.hp = self.max_hp
