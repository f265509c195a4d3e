"""The ordinary hero, who stands in for a player's character who has not joined."""

from rules.dice import DiceExpression
from rules.fire.model.character import AscendingAC, Sheet, Weapon
from rules.systems import SystemName

_D8 = ((1, 8),)
_D6 = ((1, 6),)

_HERO = Sheet(
    hp=12,
    ac=AscendingAC(13),
    reflex=2,
    fortitude=2,
    attack=Weapon(3, DiceExpression(_D8)),
    bow=Weapon(3, DiceExpression(_D6)),
)

# A fighter of low level, with a sword and a short bow. None wears metal, which a sensible party leaves out of a fire.
# The figures are as the rules keep them: where a save is a target, a bonus of 0 is a target of 15.
HERO_OF: dict[SystemName, Sheet] = {
    "articles": _HERO,
    "3.5": _HERO,
    "bx": Sheet(
        hp=14,
        ac=AscendingAC(13),
        reflex=0,
        fortitude=3,
        armor="heavy",
        attack=Weapon(1, DiceExpression(_D8, 1)),
        bow=Weapon(1, DiceExpression(_D6)),
    ),
    "basic_fantasy": Sheet(
        hp=14,
        ac=AscendingAC(14),
        reflex=0,
        fortitude=4,
        armor="heavy",
        attack=Weapon(3, DiceExpression(_D8, 1)),
        bow=Weapon(3, DiceExpression(_D6)),
    ),
    "5e": Sheet(
        hp=12,
        ac=AscendingAC(14),
        reflex=3,
        fortitude=4,
        armor="heavy",
        attack=Weapon(5, DiceExpression(_D8, 3)),
        bow=Weapon(5, DiceExpression(_D6, 3)),
    ),
}
