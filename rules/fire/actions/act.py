"""The one way in which an action is played."""

from rules.dice.source import Dice
from rules.fire.actions.action import Action, why_not_now
from rules.fire.actions.actor import Actor
from rules.fire.engine.closing import close_step
from rules.fire.engine.finding import uncover_rooms
from rules.fire.engine.spending import note_out_of_reach, spend_action
from rules.fire.engine.trips import Trip, plan_walk
from rules.fire.engine.walking import travel
from rules.fire.engine.working_state import Outcome, WorkingState
from rules.fire.model.character import NOBODY
from rules.fire.model.grid import Square
from rules.fire.model.scene import Scene
from rules.fire.queries.views import with_secret_rooms_as_rock, with_secret_rooms_back
from rules.refusal import Refusal


def act(
    scene: Scene, actor: Actor, action: Action, dice: Dice, *, secret_dice: Dice, walk: bool = False
) -> Outcome:
    """Play an action, and give the new scene and its events. It is refused, and changes nothing, if it may not be done.

    With `walk`, a character who is out of reach first goes into it. The hidden roll the `secret_dice`.
    An actor who knows no secrets can harm and find the hidden, but is never refused in a way that tells of them.
    """
    check_action(actor.view_of(scene), actor, action)
    takes_rooms_for_rock = bool(scene.state.secret) and not actor.knows_secrets
    work = WorkingState(
        with_secret_rooms_as_rock(scene) if takes_rooms_for_rock else scene, dice, secret_dice
    )
    carry_out(work, actor, action, walk=walk)
    close_step(work)
    if takes_rooms_for_rock:
        return _with_rooms_uncovered(work, scene)
    return work.outcome()


def carry_out(work: WorkingState, actor: Actor, action: Action, *, walk: bool) -> None:
    """Play an action that has passed `check_action`, on a working state whose `opening` is the present scene."""
    if actor.character == NOBODY:
        action.perform(work, actor)
        return
    if action.cost(work.opening) != "free":
        work.update(actor.character, standing_by=False)
    if not walk or _walk_into_reach(work, actor, action):
        _take_turn(work, actor, action)


def check_action(seen: Scene, actor: Actor, action: Action) -> None:
    """Refuse an action that is not this actor's to do, makes no sense in the scene that they see, or comes too late."""
    needs_the_gm = action.doer == "gm" or (action.doer == "character_or_gm" and actor.character == NOBODY)
    if needs_the_gm and not actor.is_gm:
        raise Refusal("not-gm")
    if action.doer == "character" and actor.character == NOBODY:
        raise Refusal("no-character")
    if actor.character != NOBODY:
        seen.character(actor.character)  # refuses one who is not there
    action.check(seen, actor)
    if refusal := why_not_now(seen, actor, action.cost(seen)):
        raise refusal


def goals_for_walk(scene: Scene, squares: set[Square]) -> set[Square]:
    """Of the squares from which an action can be done, those worth walking to: any that do not burn."""
    return squares - scene.state.burning.keys() or squares


def trip_into_reach(work: WorkingState, actor: Actor, action: Action) -> Trip | None:
    """Plan the walk to where an action can be done. None if the character stands there already."""
    stands = work.characters[actor.character].at
    squares = action.where_from(work.opening, stands)
    if squares is None or stands in squares:
        return None
    if refusal := why_not_now(work.opening, actor, "move"):
        raise refusal
    goals = goals_for_walk(work.opening, squares)
    return plan_walk(work, actor.character, [[goals]], actor.limits_in(work.opening))


def _walk_into_reach(work: WorkingState, actor: Actor, action: Action) -> bool:
    """Walk the character to where the action can be done. True if it is then still to be done.

    A walk that leaves them short, down or choking stands all the same, as its dice have been rolled.
    """
    before = work.characters[actor.character]
    trip = trip_into_reach(work, actor, action)
    if trip is None:
        return True
    travel(work, trip)

    there = work.scene()
    after = work.characters[before.id]
    dropped = before.conscious and not after.conscious
    if dropped or after.at != trip.route[-1] or why_not_now(there, actor, action.cost(there)):
        work.note(before.id, "could_not_act")
        work.update(before.id, journey=action.journey() or after.journey)
        return False
    try:
        action.check(there, actor)
    except Refusal:  # the walk has done it already, such as by opening the door on the way
        return False
    return True


def _take_turn(work: WorkingState, actor: Actor, action: Action) -> None:
    """Perform a character's action at its cost. From out of reach it is noted, or refused."""
    who = actor.character
    limits = actor.limits_in(work.opening)
    in_reach = action.is_in_reach(work, who)
    if not in_reach and (limits == "strict" or (limits == "lax" and not action.works_from_afar)):
        raise Refusal("out-of-reach", name=work.name_of(who), feet=action.reach_feet())
    cost = action.cost(work.opening)
    if cost in ("action", "full_round"):
        spend_action(work, who, full_round=cost == "full_round")
    first_event = len(work.events)
    action.perform(work, actor)
    if not in_reach:
        note_out_of_reach(work, who, first_event)


def _with_rooms_uncovered(work: WorkingState, before: Scene) -> Outcome:
    """Put the secret rooms back after an action that took them for rock, and uncover any that it opened."""
    whole = WorkingState(with_secret_rooms_back(work.scene(), before), work.dice, work.secret_dice)
    uncover_rooms(whole)
    *told, measured = work.events  # a step always ends with its measure
    return whole.scene(), (*told, *whole.events, measured)
