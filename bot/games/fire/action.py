"""What a slash command, a button and a menu all come down to."""

import re

import msgspec
from msgspec import Struct
from msgspec.structs import astuple, replace

from bot.games.fire.access import FireAccess
from bot.games.fire.dice import ActionDice
from bot.games.fire.views import with_secret_ids
from bot.parsing.measures import Metric
from bot.parsing.names import character_called
from bot.store.formats import EVENTS
from bot.store.records import Step
from rules.dice import Dice
from rules.fire import Character, Event, Outcome, Scene, continued, in_ignorance, wholly_unseen

_ACTIONS_KEPT, _BYTES_KEPT = 150, 60_000


class Action(Struct, frozen=True):
    """Something done between two ticks, as it was asked for. Names and places are read when it is applied."""

    def actor(self, access: FireAccess) -> Character | None:
        """Who does it, or None for the GM's own hand. It refuses a user who may not."""
        access.require_gm()
        return None

    def apply(self, access: FireAccess, dice: Dice) -> Outcome:
        """Put it to the rules."""
        raise NotImplementedError

    def metric(self) -> Metric | None:
        """Any metres or litres among what was typed, for the answer to echo."""
        return None

    def sheet_of(self, access: FireAccess) -> int | None:
        """The character whose figures it gives, to be remembered for the next fire."""
        return None

    def takes(self, access: FireAccess) -> Character | None:
        """A character with no player, who becomes the user's."""
        return None


def step_of(action: Action, access: FireAccess, pick: str) -> tuple[Step, bool]:
    """What there is to commit, and whether it changes the building. It is pure, so the worker can do it too."""
    actor, fire = action.actor(access), access.whole
    # The class's name seeds the dice and is stored with the round, so renaming an action changes its rolls.
    dice = ActionDice(fire, f"{type(action).__name__} {actor.id if actor else 0}")

    def apply(scene: Scene) -> Outcome:
        return action.apply(replace(access, fire=replace(access.fire, scene=scene)), dice)

    scene, events = apply(fire.scene) if access.knows_secrets else in_ignorance(fire.scene, apply)
    scene = with_secret_ids(scene, fire.seed, fire.players)
    summary = continued(fire.summary, events)
    round = fire.round
    round = replace(round, actions=_latest([*round.actions, events]), dice_used=dice.used)
    if taken := action.takes(access):
        round = replace(round, taken=(*round.taken, taken.id))
    if pick:
        round = replace(round, picks=(*round.picks, pick)[-_ACTIONS_KEPT:])
    step = Step(
        "action", scene, summary, EVENTS.pack(events), round, action.sheet_of(access), wholly_unseen(events)
    )
    return step, scene.building is not fire.scene.building


def names_hidden(action: Action, scene: Scene) -> bool:
    """Whether any of its text names someone who is hidden, alone or in a list or a route."""
    if not any(it.hidden for it in scene.state.characters):
        return False
    texts = [it for it in astuple(action) if isinstance(it, str)]
    parts = {part.strip() for text in texts for part in (text, *re.split(r"->|[,;>→]", text))}
    return any((named := character_called(part, scene)) and named.hidden for part in parts)


def _latest(actions: list[tuple[Event, ...]]) -> tuple[tuple[Event, ...], ...]:
    """One edit can name ten thousand squares, and a snapshot must stay small. The log has them all."""
    del actions[:-_ACTIONS_KEPT]
    while len(actions) > 1 and len(msgspec.json.encode(actions)) > _BYTES_KEPT:
        del actions[: (len(actions) + 3) // 4]
    return tuple(actions)
