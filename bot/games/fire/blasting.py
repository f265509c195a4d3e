"""Spells, flasks and arrows."""

from msgspec.structs import replace

from bot.games.aiming import LARGEST_MODIFIER
from bot.games.caller import Caller
from bot.games.fire.access import FireAccess, Who
from bot.games.fire.action import Action
from bot.games.services import Services
from bot.parsing.dice import read_dice
from bot.parsing.measures import Metric, metres_in, read_feet
from bot.parsing.names import character_called, entries_of
from bot.parsing.places import read_squares
from bot.parsing.text import within
from rules.dice import Dice, highest_total
from rules.fire import ARROW, Blast, Character, Outcome, Volley, blast, loose_volley, storey_of
from rules.refusal import Refusal
from rules.shooting.shot import Shortcut

_WIDEST_FEET = 100
_HIGHEST_DC = 99
_MOST_SHOTS = 100
_MOST_A_PLAYER_SHOOTS, _MOST_A_PLAYER_DEALS = 5, 100


class _Aimed(Action, frozen=True):
    """`at` is a place as typed. The GM needs no character for it."""

    who: Who
    at: str

    def actor(self, access: FireAccess) -> Character | None:
        return access.character_or_gm(self.who)


class Cast(_Aimed, frozen=True):
    """`kind` is a row of the rules' `BLASTS`."""

    kind: str
    damage: str | None = None
    dc: int | None = None
    radius: str | None = None

    def metric(self) -> Metric | None:
        return metres_in(self.radius)

    def apply(self, access: FireAccess, dice: Dice) -> Outcome:
        scene, actor = access.scene, self.actor(access)
        order = Blast(
            self.kind,
            read_squares(self.at, scene, storey_of(actor.at) if actor else 0),
            read_dice(self.damage) if self.damage else None,
            None if self.dc is None else within(self.dc, "dc", 1, _HIGHEST_DC),
            within(read_feet(self.radius), "radius", 0, _WIDEST_FEET) if self.radius else None,
            actor.id if actor else None,
        )
        return blast(scene, order, dice, by_gm=access.is_gm)


class Shoot(_Aimed, frozen=True):
    """`shortcut`, `fumbles` and `round_group` are the server's settings, which `under_settings` fills in."""

    distance: str | None = None
    bonus: int = 0
    damage: str | None = None
    shots: int = 1
    flaming: bool = False
    shortcut: Shortcut = "auto"
    fumbles: bool = False
    round_group: bool = False

    def metric(self) -> Metric | None:
        return metres_in(self.distance)

    def apply(self, access: FireAccess, dice: Dice) -> Outcome:
        scene, actor = access.scene, self.actor(access)
        entries = entries_of(self.at, scene)
        target = next(filter(None, (character_called(entry, scene) for entry in entries)), None)
        if target and len(entries) > 1:
            raise Refusal("one-target")
        volley = Volley(
            target.id if target else read_squares(self.at, scene, storey_of(actor.at) if actor else 0),
            actor.id if actor else None,
            read_feet(self.distance) if self.distance else None,
            within(self.bonus, "bonus", -LARGEST_MODIFIER, LARGEST_MODIFIER),
            read_dice(self.damage) if self.damage else ARROW,
            within(self.shots, "shots", 1, _MOST_SHOTS),
            self.flaming,
            self.shortcut,
            self.fumbles,
            self.round_group,
        )
        too_much = volley.shots > _MOST_A_PLAYER_SHOOTS or highest_total(volley.damage) > _MOST_A_PLAYER_DEALS
        if too_much and not access.is_gm:
            raise Refusal("gm-shoots", shots=_MOST_A_PLAYER_SHOOTS, limit=_MOST_A_PLAYER_DEALS)
        return loose_volley(scene, volley, dice, by_gm=access.is_gm)


async def under_settings(services: Services, caller: Caller, shot: Shoot) -> Shoot:
    """The shot with the server's options, as `/groupshot` has them."""
    settings = await services.settings_for(caller)
    return replace(
        shot, shortcut=settings.shortcut, fumbles=settings.fumbles, round_group=settings.round_groups
    )
