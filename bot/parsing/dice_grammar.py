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
from rules.dice.tree import Choice, Faces, Node, Operation, Pool, pools
from rules.refusal import Refusal

DIE, FATE, TIMES = any_of("roster.die"), any_of("dice.fate"), any_of("roster.times")
_UP, _DOWN = any_of("dice.advantage"), any_of("dice.disadvantage")
ADVANTAGE = re.compile(rf"(?<![^\W\d])(?:({_UP})|{_DOWN})(?!\w)")

_NUMBER = "([0-9]{1,12})(?![0-9])"
_FACES = f"(<=|>=|[<>=≤≥])?{_NUMBER}"
_CONSTANT = re.compile(f" ?{_NUMBER}")
_DICE = re.compile(rf" ?([0-9]{{0,12}}) ?{DIE} ?(?:{_NUMBER}|(%)|{FATE}(?!{any_of('letters.small')}{{3}}))")
_REROLL = re.compile(f" ?r([or]){_FACES}")
_EXPLODE = re.compile(f"!(?! ?[<>=≤≥])| ?e{_FACES}")  # other bots read `!>=7` in two ways
_CHOOSE = re.compile(f" ?(?:([kdp][hl])(?:{_NUMBER})?|k{_NUMBER})")
_SUCCESS = re.compile(f" ?(<=|>=|[<>=≤≥]) ?{_NUMBER}(?= ?(?:\\)|$))")
_SIGNS = re.compile(r" ?([+-](?: ?[+-])?)")
_TIMES = re.compile(rf" ?(?:[*×]|{TIMES}|([/÷]))")
_OPEN, _CLOSE = re.compile(r" ?\("), re.compile(r" ?\)")


def parse(folded: str, text: str) -> Node:
    """The tree of some `folded` text. Refusals quote `text`, as it was typed."""
    word = ADVANTAGE.search(folded)
    if word is None:
        return _Reader(folded, text).whole()
    tree = _Reader(" ".join(f"{folded[: word.start()]} {folded[word.end() :]}".split()), text).whole()
    if [pool for pool in pools(tree) if pool.sides == 20] != [Pool(1, 20)]:
        raise Refusal("dice-advantage", text=text)
    return _with_second_d20(tree, "kh" if word[1] else "kl")


def _with_second_d20(node: Node, how: Choice) -> Node:
    if isinstance(node, Operation):
        return replace(node, left=_with_second_d20(node.left, how), right=_with_second_d20(node.right, how))
    return Pool(2, 20, choose=(how, 1)) if node == Pool(1, 20) else node


def _faces(sign: str | None, number: str) -> Faces:
    if sign in ("<", "<=", "≤"):
        return Faces("<=", int(number) - (sign == "<"))
    if sign in (">", ">=", "≥"):
        return Faces(">=", int(number) + (sign == ">"))
    return Faces("=", int(number))


class _Reader:
    def __init__(self, folded: str, text: str) -> None:
        self._folded, self._text = folded, text
        self._at = self._sum_began = self._values = 0

    def whole(self) -> Node:
        tree = self._sum(0)
        if self._at < len(self._folded):
            raise self._unreadable()
        return tree

    def _sum(self, depth: int) -> Node:
        self._sum_began = self._at
        signs = self._take(_SIGNS)
        tree = self._product(depth)
        if signs and signs[1].count("-") == 1:
            tree = Operation("-", 0, tree)
        while signs := self._take(_SIGNS):
            tree = Operation("-" if signs[1].count("-") == 1 else "+", tree, self._product(depth))
        return tree

    def _product(self, depth: int) -> Node:
        tree = self._value(depth)
        while times := self._take(_TIMES):
            tree = Operation("/" if times[1] else "*", tree, self._value(depth))
        return tree

    def _value(self, depth: int) -> Node:
        if depth > MOST_OPERATIONS or self._values > MOST_OPERATIONS:
            raise Refusal("dice-too-complex", limit=MOST_OPERATIONS)
        if self._take(_OPEN):
            tree = self._sum(depth + 1)
            if not self._take(_CLOSE):
                raise self._unreadable()
            return tree
        self._values += 1
        if dice := self._take(_DICE):
            return self._pool(dice)
        if constant := self._take(_CONSTANT):
            return int(constant[1])
        raise self._unreadable()

    def _pool(self, dice: re.Match[str]) -> Pool:
        sides = 100 if dice[3] or dice[2] == "00" else int(dice[2] or 3)
        pool = Pool(int(dice[1] or 1), sides, fate=not (dice[2] or dice[3]))
        if found := self._take(_REROLL):
            pool = replace(pool, reroll=_faces(found[2], found[3]), once=found[1] == "o")
        if found := self._take(_EXPLODE):
            pool = replace(pool, explode=_faces(found[1], found[2] or str(sides)))
        if found := self._take(_CHOOSE):
            how = cast(Choice, (found[1] or "kh").replace("p", "d"))
            pool = replace(pool, choose=(how, int(found[2] or found[3] or 1)))
        # A count stands alone or in brackets, since `d20+d4>=15` would seem to test the sum.
        if dice.start() == self._sum_began and (found := self._take(_SUCCESS)):
            pool = replace(pool, success=(faces := _faces(found[1], found[2])))
            if found[1] in ("<", ">"):  # strict to some bots, and not to others
                raise Refusal("dice-count", one=f"{faces.sign}{found[2]}", other=f"{faces.sign}{faces.face}")
        return pool

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.match(self._folded, self._at):
            self._at = found.end()
        return found

    def _unreadable(self) -> Refusal:
        if not self._at:
            return Refusal("dice", text=self._text)
        return Refusal(
            "dice-leftover", text=self._text, rest=self._folded[self._at :].strip() or self._folded[-1]
        )
