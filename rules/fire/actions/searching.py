"""Going through a room for anyone whom the smoke hides."""

from collections.abc import Iterator

from rules.fire.actions.action import Action
from rules.fire.actions.actor import Actor
from rules.fire.actions.offer import Offer, Urgency
from rules.fire.actions.situation import Situation
from rules.fire.engine.working_state import WorkingState
from rules.fire.model import events as ev
from rules.fire.model.scene import Scene
from rules.refusal import Refusal


class Search(Action, frozen=True):
    """Find everyone who is hidden in the character's room, smoke or no smoke."""

    tag = "Search"
    doer = "character"

    def check(self, scene: Scene, actor: Actor) -> None:
        character = scene.character(actor.character)
        if character.at not in scene.building.room_of:
            raise Refusal("no-room-to-search", name=character.name)

    def perform(self, work: WorkingState, actor: Actor) -> None:
        who = actor.character
        room = work.board.room_of[work.characters[who].at]
        hidden_here = [
            other
            for other in work.secrets.hidden
            if other != who and work.characters[other].at in room.squares
        ]
        first = room.squares[0]
        work.searched |= {first}
        work.tell(ev.Searched(work.round, work.name_of(who), room.name, first, len(hidden_here), who_id=who))
        for other in hidden_here:
            work.record(work.secrets.find(work.round, other, work.characters[who]))


def offers(situation: Situation) -> Iterator[Offer]:
    """Searching the character's room, if smoke has kept it from being seen."""
    if situation.is_in_unsearched_room:
        urgency = Urgency.SEARCH if situation.scene.state.may_hide_people else Urgency.SEARCH_IN_CASE
        yield Offer(action=Search(), verb="move", urgency=urgency, label="deed.search")
