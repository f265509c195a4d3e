"""What things are made of, and how fire treats each material."""

from typing import Literal

from msgspec import Struct

Material = Literal[
    "straw", "oil", "dry", "plank", "timber", "door", "stone", "earth", "iron", "glass", "water", "thatch"
]
ObjectKind = Literal["furniture", "lamp", "torch", "arrow", "spill"]  # a spill is oil on a floor


class Fuel(Struct, frozen=True):
    """The figures of something that can burn. `flammable` means especially so: it takes fire damage whole."""

    hardness: int
    hp: int
    flammable: bool = False

    def share_of(self, die: int) -> int:
        """The damage that a die of fire deals: half of it, but at least 1, unless this is especially flammable.

        Fire is energy damage, of which a lifeless thing takes half.
        """
        return die if self.flammable else max(1, die // 2)

    def past_hardness(self, damage: int) -> int:
        """What is left of some damage once hardness has come off it."""
        return damage - self.hardness if damage > self.hardness else 0

    @property
    def catches_at(self) -> int:
        """The damage at which a square has lost half its hit points."""
        return self.hp - self.hp // 2

    @property
    def rounds_per_hp(self) -> int:
        """The rounds in which a burning square loses one hit point."""
        return 10 if self.flammable else 20


FUELS: dict[Material, Fuel] = {
    "straw": Fuel(hardness=0, hp=10, flammable=True),
    "thatch": Fuel(hardness=0, hp=10, flammable=True),
    "oil": Fuel(hardness=0, hp=10, flammable=True),
    "dry": Fuel(hardness=5, hp=10, flammable=True),
    "plank": Fuel(hardness=5, hp=10),
    "timber": Fuel(hardness=5, hp=60),
    "door": Fuel(hardness=5, hp=15),
}
OBJECT_FUELS: dict[ObjectKind, Fuel] = {
    "furniture": Fuel(hardness=5, hp=15),
    "lamp": Fuel(hardness=0, hp=15, flammable=True),
    "torch": Fuel(hardness=0, hp=10, flammable=True),
    "arrow": Fuel(hardness=0, hp=10, flammable=True),
    "spill": Fuel(hardness=0, hp=2, flammable=True),  # its hit points are the rounds that it burns
}
WOODS: frozenset[Material] = frozenset({"dry", "plank", "timber"})


def weakest(fuels: list[Fuel]) -> Fuel | None:
    """The fuel with the fewest hit points and, on a tie, the easiest to light. None if there is none."""
    return min(fuels, key=lambda fuel: (fuel.hp, not fuel.flammable, fuel.hardness), default=None)
