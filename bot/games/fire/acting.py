"""From a request to the step that is to be committed. It is pure, so the worker can do it too."""

import re
from math import ceil

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from bot.games.fire.access import FireAccess
from bot.games.fire.dice import ActionDice
from bot.games.fire.preparing import prepared_after
from bot.games.fire.requests import Request
from bot.parsing.names import character_called
from bot.store.formats import EVENTS
from bot.store.records import Step
from rules.fire.actions.act import act
from rules.fire.model.events import Event
from rules.fire.model.scene import Scene
from rules.fire.model.summary import summary_after
from rules.fire.queries.views import is_hidden, wholly_unseen

# One edit can name ten thousand squares, and a snapshot must stay small. The log has every action whole.
_MOST_ACTIONS_KEPT = 150
_MOST_BYTES_KEPT = 60_000
_LIST_OR_ROUTE = re.compile(r"->|[,;>→]")  # what parts `Cook, C4` or `kitchen -> Cook`


class Acted(Struct, frozen=True, kw_only=True):
    """A `step`, and the `character` who took it. With `names_hidden`, the command that asked for it is a secret."""

    step: Step
    character: int
    changes_building: bool
    names_hidden: bool


def step_for(request: Request, access: FireAccess, pick: str) -> Acted:
    """Read a request and play it. `pick` stands for the showing of a menu from which it came, if it did."""
    fire = access.stored
    order = request.read(access)
    actor_is_hidden = is_hidden(fire.scene, order.character)

    run = f"{order.action.tag} {order.character}"
    dice = ActionDice(fire, run)
    # What someone hidden does has a run of its own already.
    secret_dice = dice if actor_is_hidden else ActionDice(fire, f"{run} unseen")
    actor = access.actor(order.character)
    scene, events = act(fire.scene, actor, order.action, dice, secret_dice=secret_dice, walk=order.walk)

    round = replace(
        fire.round,
        actions=_latest([*fire.round.actions, events]),
        dice_used=fire.round.dice_used | dice.used | secret_dice.used,
    )
    if order.takes_over:
        round = replace(round, taken=(*round.taken, order.takes_over))
    if pick:
        round = replace(round, picks=(*round.picks, pick)[-_MOST_ACTIONS_KEPT:])
    step = Step(
        "action",
        scene,
        summary_after(fire.summary, events),
        EVENTS.pack(events),
        round,
        sheet_of=order.sheet_of,
        secret=wholly_unseen(events),
        prepared=prepared_after(fire, actor, order.action, order.walk, scene),
    )
    return Acted(
        step=step,
        character=order.character,
        changes_building=scene.building is not fire.scene.building,
        names_hidden=actor_is_hidden or _names_someone_hidden(request.texts(), access.scene),
    )


def _names_someone_hidden(texts: list[str], scene: Scene) -> bool:
    """Whether any of the texts names someone who is hidden, alone or in a list or a route."""
    if not scene.state.has_secrets:
        return False
    parts = {part.strip() for text in texts for part in (text, *_LIST_OR_ROUTE.split(text))}
    named = filter(None, (character_called(part, scene) for part in parts))
    return any(is_hidden(scene, character.id) for character in named)


def _latest(actions: list[tuple[Event, ...]]) -> tuple[tuple[Event, ...], ...]:
    """As many of a round's latest actions as a snapshot has room for, and at least the last."""
    kept = actions[-_MOST_ACTIONS_KEPT:]
    while len(kept) > 1 and len(msgspec.json.encode(kept)) > _MOST_BYTES_KEPT:
        oldest_quarter = ceil(len(kept) / 4)
        kept = kept[oldest_quarter:]
    return tuple(kept)
