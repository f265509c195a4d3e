"""Walking into reach and then acting, as one step. Whoever is in reach already stays where they are."""

from collections.abc import Callable

from rules.dice import Dice
from rules.fire.actions.breaking import check_breakable, places_to_strike, strike
from rules.fire.actions.doors import check_door, reaches_door, swing_door
from rules.fire.actions.dousing import REACH_FEET, douse
from rules.fire.actions.extinguishing import beat_out, check_help, places_to_help
from rules.fire.actions.movement import travel
from rules.fire.actions.turns import bar_to_acting, note
from rules.fire.actions.waking import check_asleep, places_to_rouse, rouse
from rules.fire.engine.board import current_layout
from rules.fire.engine.working_state import Outcome, WorkingState
from rules.fire.model.grid import Edge, Square, sides_of
from rules.fire.model.scene import Agent, Dousing, Scene
from rules.fire.queries.places import flames_of
from rules.refusal import Refusal


def walk_and_douse(scene: Scene, dousing: Dousing, dice: Dice, *, repeat: bool, by_gm: bool) -> Outcome:
    """Take water or a blanket to the nearest flames."""
    assert dousing.by is not None
    if not flames_of(scene):
        raise Refusal("nothing-burns")
    work, goals = WorkingState(scene, dice), places_to_douse(scene, dousing.agent)
    return _walk_then(
        work, dousing.by, goals, by_gm, lambda there: douse(there, dousing, dice, repeat=repeat, by_gm=by_gm)
    )


def walk_and_help(
    scene: Scene, who: int, dice: Dice, *, helper: int, agent: Agent, count: int, by_gm: bool
) -> Outcome:
    """Take water or a blanket to someone who is alight."""
    work = WorkingState(scene, dice)
    check_help(work, who, helper, agent)

    def help_them(there: Scene) -> Outcome:
        return beat_out(there, who, dice, helper=helper, agent=agent, count=count, by_gm=by_gm)

    return _walk_then(work, helper, places_to_help(scene, work.characters[who].at, agent), by_gm, help_them)


def walk_and_rouse(scene: Scene, who: int, sleeper: int, dice: Dice, *, by_gm: bool) -> Outcome:
    """Go to a sleeper, and wake them."""
    work = WorkingState(scene, dice)
    check_asleep(work.characters[sleeper])

    def wake_them(there: Scene) -> Outcome:
        return rouse(there, who, sleeper, dice, by_gm=by_gm)

    return _walk_then(work, who, places_to_rouse(scene, work.characters[sleeper].at), by_gm, wake_them)


def walk_and_swing(scene: Scene, edge: Edge, dice: Dice, *, who: int, opened: bool, by_gm: bool) -> Outcome:
    """Go to a door, and leave it `opened` or shut."""
    check_door(scene, edge, opened)
    work = WorkingState(scene, dice)

    def swing_it(there: Scene) -> Outcome:
        if opened == (edge in there.state.open):  # it was in the way
            return WorkingState(there, dice).finish()
        return swing_door(there, edge, dice, who=who, by_gm=by_gm)

    return _walk_then(work, who, places_at_door(scene, edge, work.characters[who].at), by_gm, swing_it)


def walk_and_strike(scene: Scene, place: Square | Edge, dice: Dice, *, who: int, by_gm: bool) -> Outcome:
    """Go to a door, window or wall, and deal it the usual blow."""
    check_breakable(scene, place)
    work = WorkingState(scene, dice)

    def strike_it(there: Scene) -> Outcome:
        return strike(there, who, place, dice, by_gm=by_gm)

    return _walk_then(work, who, places_to_strike(scene, place), by_gm, strike_it)


def places_to_douse(scene: Scene, agent: Agent) -> set[Square]:
    """From where water or a blanket reaches some flames, the flames' own squares included."""
    layout = current_layout(scene)
    return layout.within(flames_of(scene), REACH_FEET[agent]) - layout.holes


def places_at_door(scene: Scene, edge: Edge, stands: Square) -> set[Square]:
    """Where someone who `stands` here would go to swing a door."""
    return {stands} if reaches_door(stands, edge) else set(sides_of(edge)) & scene.building.tiles.keys()


def _walk_then(
    work: WorkingState, who: int, goals: set[Square], by_gm: bool, act: Callable[[Scene], Outcome]
) -> Outcome:
    """A walk that leaves them short, down or choking still stands, as its dice have been rolled."""
    strict = work.before.strict
    if not by_gm and (bar := bar_to_acting(work.characters[who], strict=strict)):
        raise bar
    if work.characters[who].at in goals:
        return act(work.outcome()[0])
    was_conscious = work.characters[who].conscious
    travel(work, who, [[goals - work.fires.burning.keys() or goals]], None, True, by_gm)
    walker = work.characters[who]
    stopped = was_conscious and not walker.conscious
    if stopped or walker.at not in goals or (not by_gm and bar_to_acting(walker, strict=strict)):
        note(work, who, "could_not_act")
        return work.finish()
    there, walked = work.outcome()
    after, acted = act(there)
    return after, walked + acted
