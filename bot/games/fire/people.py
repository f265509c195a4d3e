"""The people to be saved: bringing them in, and waking them."""

from bot.games.fire.access import FireAccess
from bot.games.fire.action import Action
from bot.games.fire.characters import CharacterAction, next_id, place_to_join
from bot.parsing.names import check_character_name
from bot.parsing.text import read_name, within
from rules.dice import Dice
from rules.fire import (
    MOST_CHARACTERS,
    Event,
    Outcome,
    Sheet,
    free_names,
    join,
    spot_in,
    walk_and_rouse,
)


class AddPeople(Action, frozen=True):
    """The GM's bystanders. Several are numbered, going on from any who bear that name already."""

    name: str
    sheet: Sheet
    at: str | None = None
    count: int = 1
    asleep: bool = False
    hidden: bool = False
    flees: bool = False

    def apply(self, access: FireAccess, dice: Dice) -> Outcome:
        scene, events = access.scene, list[Event]()
        count, place = within(self.count, "count", 1, MOST_CHARACTERS), place_to_join(self.at, scene)
        names = free_names(scene, self.name, count, hidden=self.hidden) if count > 1 else [self.name]
        marks = {"asleep": self.asleep, "hidden": self.hidden, "flees": self.flees}
        for who, name in enumerate(map(read_name, names), next_id(access)):
            check_character_name(name, scene)
            at = spot_in(scene, place, hidden=self.hidden)
            scene, joined = join(scene, who, name, self.sheet, at, dice, bystander=True, **marks)
            events += joined
        return scene, tuple(events)


class Wake(CharacterAction, frozen=True):
    """Go to a sleeper, and wake them."""

    sleeper: int

    def apply(self, access: FireAccess, dice: Dice) -> Outcome:
        who, sleeper = self.actor(access).id, access.anyone(self.sleeper).id
        return walk_and_rouse(access.scene, who, sleeper, dice, by_gm=access.is_gm)
