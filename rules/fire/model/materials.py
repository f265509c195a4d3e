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
        """Fire is energy damage, of which a lifeless thing takes half."""
        return die if self.flammable else max(1, die // 2)

    def past_hardness(self, damage: int) -> int:
        return damage - self.hardness if damage > self.hardness else 0

    @property
    def catches_at(self) -> int:
        """The damage at which a square has lost half its hit points."""
        return self.hp - self.hp // 2

    @property
    def rounds_per_hp(self) -> int:
        """How slowly a burning square is consumed."""
        return 10 if self.flammable else 20


FUELS: dict[Material, Fuel] = {
    "straw": Fuel(0, 10, flammable=True),
    "thatch": Fuel(0, 10, flammable=True),
    "oil": Fuel(0, 10, flammable=True),
    "dry": Fuel(5, 10, flammable=True),
    "plank": Fuel(5, 10),
    "timber": Fuel(5, 60),
    "door": Fuel(5, 15),
}
OBJECT_FUELS: dict[ObjectKind, Fuel] = {
    "furniture": Fuel(5, 15),
    "lamp": Fuel(0, 15, flammable=True),
    "torch": Fuel(0, 10, flammable=True),
    "arrow": Fuel(0, 10, flammable=True),
    "spill": Fuel(0, 2, flammable=True),  # its hit points are the rounds that it burns
}
WOODS: frozenset[Material] = frozenset({"dry", "plank", "timber"})


def weakest(fuels: list[Fuel]) -> Fuel | None:
    """The fewest hit points and, on a tie, the easiest to light."""
    return min(fuels, key=lambda fuel: (fuel.hp, not fuel.flammable, fuel.hardness), default=None)
