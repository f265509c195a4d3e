"""Four ordinary characters who search a burning scene, knowing and doing only what players at a strict table could."""

from contextlib import suppress

from msgspec.structs import replace

from bot.maps.builtin import SceneName, peopled
from bot.wording import words
from rules import Refusal, light, play_round, seeded
from rules.dice import Dice
from rules.fire.actions.act import act
from rules.fire.actions.action import Action
from rules.fire.actions.actor import THE_GM, Actor
from rules.fire.actions.extinguishing import RollOnTheGround
from rules.fire.actions.joining import Join
from rules.fire.actions.moving import Move, Route
from rules.fire.actions.waking import Wake
from rules.fire.model.character import NOBODY, Character, Sheet, carrier_of
from rules.fire.model.grid import OUTSIDE, Square
from rules.fire.model.scene import Choices, Scene
from rules.fire.queries.places import how_far, safest_of, smoke_of, squares_called
from rules.fire.queries.rescue import Rescue, rescue_of

HERO = Sheet(hp=12, ac=13, reflex=2, fortitude=2)  # type: ignore[arg-type]
HEROES = range(101, 105)
ROUNDS = 100
_OUT = Route([[{OUTSIDE}]])


def play_rescue(name: SceneName, seed: int, *, searching: bool, delay: int = 0) -> tuple[Rescue, Rescue]:
    """How the bystanders and the heroes stand after ten minutes. The heroes set out after `delay` rounds."""
    plan = peopled(name, words("en"), str(seed))
    dice = seeded(seed)
    scene, _ = light(replace(plan.scene, state=replace(plan.scene.state, strict=True)), plan.lit, dice)
    for who in HEROES if searching else ():
        join = Join(
            names={who: f"Hero {who}"}, sheet=HERO, place=squares_called(scene, "inside") or [{OUTSIDE}]
        )
        scene = _played(scene, NOBODY, join, dice)
    unsearched = [set(room.squares) for room in scene.building.rooms]
    while scene.state.round < ROUNDS and not scene.state.over:
        if all(it.at == OUTSIDE or not it.alive for it in scene.state.characters):
            break
        taken: list[object] = []  # the people and rooms that someone is already seeing to
        for who in HEROES if searching and scene.state.round >= delay else ():
            with suppress(Refusal):
                scene = _take_turn(scene, who, unsearched, taken, dice)
        scene, _ = play_round(scene, dice)
    everyone = scene.state.characters
    bystanders, heroes = ([it for it in everyone if it.bystander == kind] for kind in (True, False))
    return rescue_of(scene, bystanders), rescue_of(scene, heroes)


def _take_turn(
    scene: Scene, who: int, unsearched: list[set[Square]], taken: list[object], dice: Dice
) -> Scene:
    everyone = scene.state.characters
    hero = next(it for it in everyone if it.id == who)
    unsearched[:] = [
        room for room in unsearched if hero.at not in room and room.isdisjoint(scene.state.burning)
    ]
    if hero.alight:
        return _played(scene, who, RollOnTheGround(), dice)
    laden = any(carrier_of(it, everyone) == hero for it in everyone)
    if laden and hero.choking:
        return scene
    if not (laden or hero.choking or 2 * (hero.hp - hero.nonlethal) <= hero.sheet.hp):
        for other in sorted(filter(_needs_help, everyone), key=lambda it: _distance(hero, it.at)):
            if (
                other.id not in taken
                and not carrier_of(other, everyone)
                and (after := _help(scene, hero, other, dice))
            ):
                taken.append(other.id)
                return after
        # Where the smoke is, time is shortest.
        smoke = smoke_of(scene)
        for room in sorted(
            unsearched, key=lambda it: (it.isdisjoint(smoke), min(_distance(hero, at) for at in it))
        ):
            if room not in taken and (after := _walk(scene, who, [safest_of(scene, room)], dice)):
                taken.append(room)
                return after
    return _played(scene, who, Move(_OUT), dice)


def _played(scene: Scene, who: int, action: Action, dice: Dice, *, walk: bool = False) -> Scene:
    """The scene after a player's action."""
    return act(scene, Actor(character=who, is_gm=False), action, dice, secret_dice=dice, walk=walk)[0]


def _needs_help(other: Character) -> bool:
    stays = other.helpless or (other.bystander and not other.flees)
    return stays and other.alive and not other.hidden and other.at != OUTSIDE


def _help(scene: Scene, hero: Character, other: Character, dice: Dice) -> Scene | None:
    """Wake those who can then run, and carry the rest."""
    if not _walk(scene, hero.id, [[{other.at}]], dice, trial=True) and hero.at != other.at:
        return None
    if other.asleep and other.flees:
        return _played(scene, hero.id, Wake(other.id), dice, walk=True)
    return _played(scene, hero.id, Move(_OUT, carry=other.id), dice)


def _walk(scene: Scene, who: int, way: list[Choices], dice: Dice, *, trial: bool = False) -> Scene | None:
    """The scene after this round's part of a walk; None if the whole of it cannot be made clear of the flames."""
    try:
        _, told = act(
            scene, replace(THE_GM, character=who), Move(Route(way)), seeded(""), secret_dice=seeded("")
        )
    except Refusal:
        return None
    if any(at in scene.state.burning for event in told for at in getattr(event, "route", ())):
        return None
    return scene if trial else _played(scene, who, Move(Route(way)), dice)


def _distance(hero: Character, at: Square) -> tuple[int, int]:
    return (0, 0) if hero.at == OUTSIDE else how_far(hero.at, at)
