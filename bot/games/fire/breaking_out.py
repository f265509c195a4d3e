"""Breaking through, and jumping down."""

from bot.games.fire.access import FireAccess, Who
from bot.games.fire.characters import CharacterAction
from bot.games.fire.moving import carried_by_user
from bot.parsing.dice import read_dice
from bot.parsing.places import read_barrier, read_place
from bot.parsing.text import within
from rules.dice import Dice, highest_total
from rules.fire import BLOW, Outcome, jump, storey_of, strike, walk_and_strike
from rules.refusal import Refusal

_MOST_A_PLAYER_DEALS = 100
_MOST_CHECK = 99


class Break(CharacterAction, frozen=True):
    """`at` is a place as typed or, with `walk`, the rules' own name for what they go up to and strike."""

    at: str
    damage: str | None = None
    walk: bool = False

    def apply(self, access: FireAccess, dice: Dice) -> Outcome:
        scene, actor = access.scene, self.actor(access)
        if self.walk:
            return walk_and_strike(scene, self.at, dice, who=actor.id, by_gm=access.is_gm)
        blow = read_dice(self.damage) if self.damage else BLOW
        if not access.is_gm and highest_total(blow) > _MOST_A_PLAYER_DEALS:
            raise Refusal("gm-strikes", limit=_MOST_A_PLAYER_DEALS)
        place = read_barrier(self.at, scene, actor.at)
        return strike(scene, actor.id, place, dice, blow=blow, by_gm=access.is_gm)


class Jump(CharacterAction, frozen=True):
    """`at` is a place to jump from or to, as typed."""

    check: int = 0
    carry: Who = None
    at: str | None = None

    def apply(self, access: FireAccess, dice: Dice) -> Outcome:
        scene, actor = access.scene, self.actor(access)
        return jump(
            scene,
            actor.id,
            dice,
            check=within(self.check, "check", -_MOST_CHECK, _MOST_CHECK),
            carry=carried_by_user(access, self.carry),
            towards=set().union(*read_place(self.at, scene, storey_of(actor.at))) if self.at else None,
            by_gm=access.is_gm,
        )
