"""What foes do by themselves, at the start of a round.

They take the actions that anyone can, checked and played by the same code, and held to a strict table's limits.
They go only by what the players know of, so nothing that they do tells of a secret.
"""

from collections.abc import Iterator
from functools import cached_property

from rules.budget import spend
from rules.fire.actions import extinguishing
from rules.fire.actions.act import carry_out, check_action, trip_into_reach
from rules.fire.actions.action import Action
from rules.fire.actions.actor import Actor, Archery
from rules.fire.actions.fighting import has_range_to, opponents_of
from rules.fire.actions.legal import legal_among
from rules.fire.actions.moving import Move
from rules.fire.actions.shooting import Volley
from rules.fire.actions.situation import Situation
from rules.fire.actions.striking import Strike
from rules.fire.engine.fleeing import run_for_it
from rules.fire.engine.working_state import WorkingState
from rules.fire.model import events as ev
from rules.fire.model.character import Character
from rules.fire.model.destinations import Beside
from rules.fire.model.grid import OUTSIDE, Square, feet, nearest, steps_between, storey_of
from rules.fire.model.scene import Scene
from rules.fire.queries.places import roof_of
from rules.names import name_key, name_parts
from rules.refusal import Refusal

NEAR_FEET = 30
# So that a round of fifty foes on a vast map stays short.
_MOST_OPPONENTS_WEIGHED = 4
_SQUARES_AIMED_AT = 8


def play_foes(work: WorkingState, archery: Archery) -> None:
    """Have each foe at large act, unless they are hidden or the GM has acted for them this round."""
    foes = [character.id for character in work.known() if character.at_large]
    if not foes:
        return
    _lose_heart(work)
    turns = _Turns(work)
    for who in foes:
        foe = work.characters[who]
        has_acted = foe.turn.actions or foe.turn.steps
        if foe.at_large and not has_acted:
            turns.take(foe, Actor(character=who, is_gm=False, archery=archery, unbidden=True))


def _lose_heart(work: WorkingState) -> None:
    """Put to flight each foe who is disabled, and each who `flees` and whose set has had enough."""
    sets: dict[str, list[Character]] = {}
    for character in work.known():
        if character.role == "foe":
            stem, _ = name_parts(character.name)
            sets.setdefault(name_key(stem), []).append(character)
    for members in sets.values():
        fighting = [foe for foe in members if foe.at_large and foe.orders != "flee"]
        set_gives_up = any(foe.flees for foe in fighting) and _have_had_enough(work, members)
        for foe in fighting:
            if foe.hp == 0 or (foe.flees and set_gives_up):
                work.update(foe.id, orders="flee", flees=False)  # only once, so that the GM can rally them
                work.tell(ev.Ordered(work.round, foe.name, "flee", lost_heart=True, who_id=foe.id))


def _have_had_enough(work: WorkingState, members: list[Character]) -> bool:
    """Whether half of a set is down or disabled, or the roof burns and nobody is near any of them."""
    if 2 * sum(foe.hp == 0 or not foe.conscious for foe in members) >= len(members):
        return True
    return _roof_burns(work) and not any(_has_someone_near(work, foe) for foe in members if foe.at_large)


def _roof_burns(work: WorkingState) -> bool:
    roof = roof_of(work.building)
    spend(len(work.fires.burning) // 4)
    return roof is not None and any(storey_of(square) == roof for square in work.fires.burning)


def _has_someone_near(work: WorkingState, foe: Character) -> bool:
    """Whether a player's character is near a foe, with or without a wall between them."""
    opponents = opponents_of(foe, work.known())
    if not opponents or not has_range_to(foe, opponents[0]):
        return False
    return feet(steps_between(foe.at, opponents[0].at)) <= NEAR_FEET


class _Turns:
    """The foes' turns in one round."""

    def __init__(self, work: WorkingState) -> None:
        self._work = work

    def take(self, foe: Character, actor: Actor) -> None:
        """Have a foe look after themself, or else do the first thing that their orders call for and the rules allow."""
        work = self._work
        spend(100 + 5 * len(work.characters) + (len(work.fires.burning) + len(work.objects)) // 2)
        work.opening = work.scene()
        seen = actor.view_of(work.opening)
        in_flames = foe.at in work.fires.burning
        if foe.alight and not in_flames and self._do_first(_ways_to_put_out(seen, actor), seen, actor):
            return
        if in_flames or foe.choking or foe.orders == "flee":
            run_for_it(work, foe.id)
        else:
            self._do_first(self._as_ordered(foe), seen, actor)

    def _as_ordered(self, foe: Character) -> Iterator[Action]:
        """What a foe's orders call for, the best first."""
        work = self._work
        if foe.orders == "burn" and foe.at != OUTSIDE and not _has_someone_near(work, foe):
            for squares in self._to_set_alight:
                yield Volley(at=nearest(squares, foe.at, _SQUARES_AIMED_AT), flaming=True)
        opponents = opponents_of(foe, work.known())[:_MOST_OPPONENTS_WEIGHED]
        strikes = foe.sheet.attack or not foe.sheet.bow
        if strikes:
            beside = work.layout.within_touch(foe.at)
            yield from (Strike(other.id) for other in opponents if other.at in beside)
        if foe.sheet.bow:
            yield from (Volley(at=other.id) for other in opponents if has_range_to(foe, other))
        if foe.orders != "hold":
            yield from (Strike(other.id) if strikes else Move(Beside(other.id)) for other in opponents)

    def _do_first(self, actions: Iterator[Action], seen: Scene, actor: Actor) -> bool:
        """Play the first of the actions that is allowed, and needs no walk through flames. False if none is."""
        work = self._work
        for action in actions:
            spend(30)
            try:
                check_action(seen, actor, action)
                trip = action.trip(work, actor) or trip_into_reach(work, actor, action)
            except Refusal:
                continue
            if trip is None or work.fires.burning.keys().isdisjoint(trip.whole_way):
                carry_out(work, actor, action, walk=True)
                return True
        return False

    @cached_property
    def _to_set_alight(self) -> list[set[Square]]:
        """The squares worth a flaming arrow: those that it can light, and failing them any that can burn."""
        work = self._work
        spend(len(work.building.tiles))
        rooms = {work.board.room_of.get(foe.at) for foe in work.known() if foe.orders == "burn"}
        in_view = {square for room in rooms if room for square in room.squares}
        in_view.update(work.layout.cells.squares_of(work.layout.open_to_air))
        unlit = in_view.difference(work.fires.burning, work.smouldering, *work.secrets.areas)
        fuels = {square: fuel for square in unlit if (fuel := work.fuel_left(square))}
        tinder = {square for square, fuel in fuels.items() if fuel.hardness == 0}
        return [squares for squares in (tinder, set(fuels)) if squares]


def _ways_to_put_out(seen: Scene, actor: Actor) -> Iterator[Action]:
    """What the panel would offer someone who is alight."""
    return (offer.action for offer in legal_among(Situation(seen, actor), extinguishing.offers))
