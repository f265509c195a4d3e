"""The grammar of dice, from folded text to a tree. It reads from left to right and never goes back.

sum     = [signs] product {signs product}
product = value {("*" | "/") value}
value   = number | pool | "(" sum ")"
pool    = [count] "d" sides [reroll] [explode] [keep or drop] [success]
"""

import re
from typing import cast

from msgspec.structs import replace

from bot.wording.vocabulary import any_of
from rules.dice.limits import MOST_OPERATIONS
from rules.dice.tree import Choice, Faces, Node, Operation, Operator, Pool, nodes, pools
from rules.refusal import Refusal

DIE = any_of("roster.die")  # the `d` of `2d6`
DICE = rf"[0-9]{{0,4}}{DIE}[0-9]{{1,4}}"  # `2d8`, within some other text
FATE = any_of("dice.fate")  # the `f` of `4df`
TIMES = any_of("roster.times")  # the `x` of `3d6x10`
# `adv` or `with disadvantage`, as a word of its own or straight after a figure.
ADVANTAGE = re.compile(
    rf"(?<![^\W\d])(?:(?P<advantage>{any_of('dice.advantage')})|{any_of('dice.disadvantage')})(?!\w)"
)

_NUMBER = "[0-9]{1,12}(?![0-9])"
_COMPARISON = "<=|>=|[<>=≤≥]"
# `1`, `<3`, `>=5`
_FACES = f"(?P<sign>{_COMPARISON})?(?P<face>{_NUMBER})"
# `12`
_CONSTANT = re.compile(f" ?(?P<number>{_NUMBER})")
# `2d6`, `d%`, `4df`; but not the start of a word, as in `d fire`.
_DICE = re.compile(
    rf" ?(?P<count>[0-9]{{0,12}}) ?{DIE} ?"
    rf"(?:(?P<sides>{_NUMBER}|%)|{FATE}(?!{any_of('letters.small')}{{3}}))"
)
# `rr1`, `ro<3`
_REROLL = re.compile(f" ?(?P<how>rr|ro){_FACES}")
# `!`, `e6`, `e>4`; but not `!>=7`, which other bots read in two ways.
_EXPLODE = re.compile(f"!(?! ?[<>=≤≥])| ?e{_FACES}")
# `kh3`, `dl`, `pl1`, `k3`; but not a bare `k`.
_CHOOSE = re.compile(f" ?(?P<how>[kdp][hl]|k(?={_NUMBER}))(?P<count>{_NUMBER})?")
# `>=7`, at the end or before a closing bracket.
_SUCCESS = re.compile(rf" ?(?P<sign>{_COMPARISON}) ?(?P<face>{_NUMBER})(?= ?(?:\)|$))")
# `+`, `-`, and the `+ -` of `d20 + -1`
_SIGNS = re.compile(r" ?[+-](?: ?[+-])?")
# `*`, `x`, `/`
_TIMES_OR_DIVIDE = re.compile(rf" ?(?:[*×]|{TIMES}|(?P<divide>[/÷]))")
_OPEN = re.compile(r" ?\(")
_CLOSE = re.compile(r" ?\)")

_D20 = Pool(1, 20)
_FATE_SIDES = 3
_MOST_VALUES = MOST_OPERATIONS + 1


def parse(folded: str, text: str) -> Node:
    """Read some `folded` text into a tree. Refusals quote `text`, as it was typed."""
    word = ADVANTAGE.search(folded)
    if word:
        folded = " ".join(f"{folded[: word.start()]} {folded[word.end() :]}".split())
    reader = _Reader(folded, text)
    tree = reader.whole()
    # A sum without brackets is not kept as a tree, and has limits of its own.
    may_be_long = not word and "(" not in folded and is_plain_sum(tree)
    if reader.values_read > _MOST_VALUES and not may_be_long:
        raise Refusal("dice-too-complex", limit=MOST_OPERATIONS)
    if not word:
        return tree
    if [pool for pool in pools(tree) if pool.sides == _D20.sides] != [_D20]:
        raise Refusal("dice-advantage", text=text)
    return _with_second_d20(tree, keep="kh" if word["advantage"] else "kl")


def is_plain_sum(tree: Node) -> bool:
    """Whether a tree only adds and subtracts numbers and ordinary dice."""
    for node in nodes(tree):
        if isinstance(node, Operation) and node.operator not in ("+", "-"):
            return False
        if isinstance(node, Pool) and node != Pool(node.count, node.sides):
            return False
    return True


def _with_second_d20(node: Node, keep: Choice) -> Node:
    """Replace the tree's d20 by two, of which one is kept."""
    if isinstance(node, Operation):
        return replace(node, left=_with_second_d20(node.left, keep), right=_with_second_d20(node.right, keep))
    return replace(_D20, count=2, choose=(keep, 1)) if node == _D20 else node


def _faces(sign: str | None, face: int) -> Faces:
    """Turn a comparison as typed into one that includes its face: `<3` is `<=2`."""
    match sign:
        case "<":
            return Faces("<=", face - 1)
        case "<=" | "≤":
            return Faces("<=", face)
        case ">":
            return Faces(">=", face + 1)
        case ">=" | "≥":
            return Faces(">=", face)
    return Faces("=", face)


def _plus_or_minus(signs: re.Match[str]) -> Operator:
    """The one operator that one or two signs come to."""
    return "-" if signs[0].count("-") == 1 else "+"


def _plain_pool(dice: re.Match[str]) -> Pool:
    """The dice that a match of `_DICE` names."""
    count = int(dice["count"] or 1)
    if dice["sides"] is None:
        return Pool(count, _FATE_SIDES, fate=True)
    return Pool(count, 100 if dice["sides"] in ("%", "00") else int(dice["sides"]))


class _Reader:
    """One method for each rule of the grammar. `depth` counts the brackets that are open."""

    def __init__(self, folded: str, text: str) -> None:
        self._folded = folded
        self._text = text
        self._at = 0
        self._sum_began_at = 0
        self.values_read = 0

    def whole(self) -> Node:
        """Read all of the text as one sum."""
        tree = self._sum(depth=0)
        if self._at < len(self._folded):
            raise self._unreadable()
        return tree

    def _sum(self, depth: int) -> Node:
        self._sum_began_at = self._at
        leading_signs = self._take(_SIGNS)
        tree = self._product(depth)
        if leading_signs and _plus_or_minus(leading_signs) == "-":
            tree = Operation("-", 0, tree)
        while signs := self._take(_SIGNS):
            tree = Operation(_plus_or_minus(signs), tree, self._product(depth))
        return tree

    def _product(self, depth: int) -> Node:
        tree = self._value(depth)
        while sign := self._take(_TIMES_OR_DIVIDE):
            tree = Operation("/" if sign["divide"] else "*", tree, self._value(depth))
        return tree

    def _value(self, depth: int) -> Node:
        if depth > MOST_OPERATIONS:
            raise Refusal("dice-too-complex", limit=MOST_OPERATIONS)
        if self._take(_OPEN):
            tree = self._sum(depth + 1)
            if not self._take(_CLOSE):
                raise self._unreadable()
            return tree
        self.values_read += 1
        if dice := self._take(_DICE):
            return self._pool(dice)
        if constant := self._take(_CONSTANT):
            return int(constant["number"])
        raise self._unreadable()

    def _pool(self, dice: re.Match[str]) -> Pool:
        pool = _plain_pool(dice)
        if reroll := self._take(_REROLL):
            faces = _faces(reroll["sign"], int(reroll["face"]))
            pool = replace(pool, reroll=faces, once=reroll["how"] == "ro")
        if explode := self._take(_EXPLODE):
            pool = replace(pool, explode=_faces(explode["sign"], int(explode["face"] or pool.sides)))
        if choose := self._take(_CHOOSE):
            how = {"k": "kh", "ph": "dh", "pl": "dl"}.get(choose["how"], choose["how"])
            pool = replace(pool, choose=(cast(Choice, how), int(choose["count"] or 1)))
        # A count of successes stands alone or in brackets, since `d20+d4>=15` would seem to test the sum.
        if dice.start() == self._sum_began_at and (success := self._take(_SUCCESS)):
            faces = _faces(success["sign"], int(success["face"]))
            if success["sign"] in ("<", ">"):  # strict to some bots, and not to others
                inclusive = f"{faces.sign}{success['face']}"
                raise Refusal("dice-count", one=inclusive, other=f"{faces.sign}{faces.face}")
            pool = replace(pool, success=faces)
        return pool

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        """Move past the pattern, if it comes next."""
        if found := pattern.match(self._folded, self._at):
            self._at = found.end()
        return found

    def _unreadable(self) -> Refusal:
        """The refusal that quotes what is left to read or, if the text broke off, its last character."""
        if self._at == 0:
            return Refusal("dice", text=self._text)
        rest = self._folded[self._at :].strip() or self._folded[-1]
        return Refusal("dice-leftover", text=self._text, rest=rest)
