"""Who stands in the group, and how many of them count towards the band."""

from typing import Literal, NewType

from msgspec import Struct
from msgspec.structs import replace

from rules.dice import Dice, DiceExpression
from rules.refusal import require

DescendingAC = NewType("DescendingAC", int)
BEST_AC, WORST_AC = DescendingAC(-20), DescendingAC(10)
# Stands for hit points that are not to be shown. Nobody can start with 0.
UNTOLD_HP = DiceExpression((), 0)

# A neighbour is the one other fighter of a bare `1`, whose side nobody gave.
Side = Literal["enemy", "ally", "neighbour", "shooter"]


class Attack(Struct, frozen=True):
    """A fighter's own `bonus` to hit and `damage`, as far as each is known. The rules do not roll it unasked."""

    bonus: int | None = None
    damage: DiceExpression | None = None


class Member(Struct, frozen=True):
    """One entry of a group: `count` fighters who are alike.

    `ac` descends, and is None if unknown. `side` is "enemy" or "ally". `plural` marks a `name` like "orcs".
    `hp` is what each starts with, for a roster that takes casualties. Each counts as `size` men, both in N and in
    the draw for a stray. Where each has their own hit points, `own_hp` lists them, and `hp` is the first.
    """

    name: str = ""
    count: int = 1
    ac: DescendingAC | None = None
    side: Side = "enemy"
    plural: bool = False
    hp: DiceExpression | None = None
    size: int = 1
    own_hp: tuple[int, ...] = ()
    attack: Attack | None = None

    @property
    def on_our_side(self) -> bool:
        return self.side in ("ally", "shooter")

    def untold(self) -> "Member":
        """The same member, of whose hit points it is known only whether they have any."""
        return replace(self, hp=UNTOLD_HP, own_hp=()) if self.hp else self


class Fighter(Struct, frozen=True):
    """The `number`th fighter of a `member`, from 1. As a target, number 0 is any one of them."""

    member: Member
    number: int = 1


Group = tuple[Member, ...]
SHOOTER = Member(side="shooter")


def crowd(size: int) -> Group:
    """The group that a bare number stands for, such that N is `size`. Refuses a negative size."""
    require(size >= 0, "size", size)
    if size == 0:
        return ()
    return (Member(side="neighbour"),) if size == 1 else (Member(count=size),)


def with_target(group: Group) -> Group:
    """The group, with an unnamed target added if it lists no enemy."""
    return group if enemies(group) else (Member(), *group)


def enemies(group: Group) -> Group:
    """The members who can be aimed at."""
    return tuple(member for member in group if member.side == "enemy")


def allies(group: Group) -> Group:
    """The members on the shooter's side."""
    return tuple(member for member in group if member.side == "ally")


def is_allies_alone(group: Group) -> bool:
    """Whether a group has allies, and nobody else."""
    return bool(group) and allies(group) == group


def turned(member: Member) -> Member:
    """A member as the other side sees them: an enemy is an ally, and an ally an enemy."""
    other_side: dict[Side, Side] = {"enemy": "ally", "ally": "enemy"}
    return replace(member, side=other_side.get(member.side, member.side))


def headcount(group: Group) -> int:
    """How many fighters there are, on all sides."""
    return sum(member.count for member in group)


def neighbours(group: Group, targets: Group = ()) -> int:
    """N, in men: enemies count whole, but a melee counts everyone except the target.

    Of several possible `targets`, by default every enemy, it is the N for the smallest.
    """
    everyone = with_target(group)
    men = sum(men_at_risk(everyone))
    foes = enemies(everyone)
    if headcount(everyone) > 1 and foes == everyone:
        return men
    return men - min(member.size for member in targets or foes)


def rounded(count: int) -> int:
    """The nearest of 1, 2, 5, 10, 20, 50 and so on; ties go down."""
    handy = [0] + [step * 10**power for power in range(len(str(count)) + 1) for step in (1, 2, 5)]
    return min(handy, key=lambda figure: abs(figure - count))


def men_at_risk(group: Group, spared: Member | None = None) -> list[int]:
    """Each member's share of the draw for a stray, when one of `spared` is left out."""
    return [(member.count - 1 if member == spared else member.count) * member.size for member in group]


def someone(group: Group, dice: Dice, spared: Fighter | None = None, *, by_size: bool = True) -> Fighter:
    """One fighter at random, never `spared`. A stray finds them `by_size`; a shooter's choice does not."""
    spared_member = spared.member if spared else None
    shares = (
        men_at_risk(group, spared_member)
        if by_size
        else [member.count - (member == spared_member) for member in group]
    )
    lot = dice.draw(sum(shares)) if sum(shares) > 1 else 0
    for member, share in zip(group, shares, strict=True):
        if lot < share:
            number = lot // (member.size if by_size else 1) + 1
            if spared and member == spared.member and number >= spared.number:
                number += 1
            return Fighter(member, number)
        lot -= share
    raise ValueError("nobody is in the group")
