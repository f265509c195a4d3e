"""A saved roster that is named within a group, or within another roster."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from rules.dice import DiceExpression
from rules.shooting.group import DescendingAC, Group, Member, Side


class Reference(Struct, frozen=True, omit_defaults=True):
    """A roster's `name`, and whatever is said of all its members, as in `raiders ac4` or `party ally`."""

    name: str
    side: Side | None = None
    ac: DescendingAC | None = None
    size: int | None = None
    hp: DiceExpression | None = None

    @property
    def is_bare(self) -> bool:
        """Whether it is the name and nothing more."""
        return self == Reference(self.name)

    def describe(self, member: Member) -> Member:
        """One of the roster's members, as they stand where this names them."""
        # A neighbour is the `1` beside an unnamed target. Among other fighters they are one more enemy.
        own_side = "enemy" if member.side == "neighbour" else member.side
        return replace(
            member,
            side=self.side or own_side,
            ac=member.ac if self.ac is None else self.ac,
            size=self.size or member.size,
            hp=self.hp or member.hp,
            own_hp=() if self.hp else member.own_hp,
        )

    def describe_reference(self, inner: "Reference") -> "Reference":
        """One of the roster's own references, as it stands where this names the roster."""
        return Reference(
            inner.name,
            side=self.side or inner.side,
            ac=inner.ac if self.ac is None else self.ac,
            size=self.size or inner.size,
            hp=self.hp,
        )


# What stands between two commas of a group.
Part = Member | Reference


def members_among(parts: Iterable[Part]) -> Group:
    """The parts that are fighters, and not references."""
    return tuple(part for part in parts if isinstance(part, Member))
