"""Short ways to set a scene and play it."""

import pytest
from msgspec.structs import replace

from bot.maps.legend import plan_of
from rules import DiceExpression, Scene, light, plain_room, play_round
from rules.fire.actions.act import act
from rules.fire.actions.actor import THE_GM, Actor
from rules.fire.actions.joining import Join
from rules.fire.actions.moving import Route
from rules.fire.model import events as ev
from rules.fire.model.building import GROUND, Building
from rules.fire.model.character import NOBODY, Sheet, Weapon
from rules.fire.model.grid import position, rectangle
from rules.fire.model.scene import Object
from rules.fire.model.targets import Target
from rules.refusal import Refusal
from tests.scripted import scripted

BORIS = 1
ANNA = 2
ORC = 7
SWORD = Weapon(3, DiceExpression(((1, 8),)))
BOW = Weapon(2, DiceExpression(((1, 6),)))


def by_gm(scene, action, dice=None, *, who=NOBODY, walk=False):
    """Play an action with the GM's rights: by their own hand, or for the character `who`."""
    dice = dice or scripted()
    return act(scene, replace(THE_GM, character=who), action, dice, secret_dice=dice, walk=walk)


def by_player(scene, action, dice=None, *, who=BORIS, walk=False):
    """Play an action as the player of the character `who`, who knows no secrets."""
    dice = dice or scripted()
    return act(scene, Actor(character=who, is_gm=False), action, dice, secret_dice=dice, walk=walk)


def refusal_of(play, /, *arguments, **options):
    """The reason for which a call is refused. It is a failure if it is not."""
    with pytest.raises(Refusal) as caught:
        play(*arguments, **options)
    return caught.value.reason


def way(*squares):
    """A destination that passes through each of these squares in turn."""
    return Route([[{square}] for square in squares])


def area(text):
    first, _, last = text.partition(":")
    return list(rectangle(first, last or first))


def alight(scene, squares, hit_die=5):
    return light(scene, area(squares) if isinstance(squares, str) else squares, scripted(d10=hit_die))[0]


def room(material, burning=None, size=(12, 10)):
    scene = Scene(plain_room(*size, material))
    return alight(scene, burning) if burning else scene


def drawn(*rows):
    """A text map, with its `x` squares lit."""
    plan = plan_of({0: list(rows)})
    return alight(plan.scene, plan.lit) if plan.lit else plan.scene


def changed(scene, **state):
    return replace(scene, state=replace(scene.state, **state))


def with_object(scene, square, kind, *, alight=False):
    """One more object in a square. Unlike a dropped lamp, one that is `alight` spills no oil."""
    things = (*scene.state.objects.get(square, ()), Object(kind, alight=alight))
    return changed(scene, objects={**scene.state.objects, square: things}, lit=scene.state.lit or alight)


def with_boris(scene, at, *, who=BORIS, name="Boris", hp=100, state=None, **figures):
    scene, _ = by_gm(scene, Join(names={who: name}, sheet=Sheet(hp=hp, **figures), place=[{at}]))
    *others, newcomer = scene.state.characters
    return changed(scene, characters=(*others, replace(newcomer, **state or {})))


def boris(scene):
    return scene.state.characters[0]


def tick(scene, *targets, **faces):
    """One round. A target is a square, an edge or a character's id. Listed dice must all be used."""
    dice = scripted(**faces)
    aimed = [
        Target("character", who=aim) if isinstance(aim, int) else Target("place", aim) for aim in targets
    ]
    outcome = play_round(scene, dice, aimed)
    assert dice.used_up
    return outcome


def ticks(scene, rounds, **faces):
    dice = scripted(**faces)
    events = []
    for _ in range(rounds):
        scene, more = play_round(scene, dice)
        events += more
    return scene, events


def only(kind, events, **fields):
    found = [event for event in events if isinstance(event, kind)]
    return [event for event in found if all(getattr(event, name) == value for name, value in fields.items())]


def remarks(events):
    return [note.remark for note in only(ev.Noted, events)]


def with_anna(scene, at, **figures):
    return with_boris(scene, at, who=ANNA, name="Anna", **figures)


def with_foe(scene, at, *, who=ORC, name="Orc", orders="attack", state=None, **figures):
    return with_boris(scene, at, who=who, name=name, state={"orders": orders, **(state or {})}, **figures)


def anna(scene):
    return scene.character(ANNA)


def storeys(*floors):
    """A text map for each storey, from the ground up. Each is a list of rows."""
    plan = plan_of(dict(enumerate(floors)))
    return alight(plan.scene, plan.lit) if plan.lit else plan.scene


def strict(scene):
    return changed(scene, strict=True)


def field(tiles, size="T9", barriers=None):
    """Bare ground from A1 to the square `size`, with these tiles on it."""
    last_column, last_row = position(size)
    ground = dict.fromkeys(area(f"A1:{size}"), GROUND)
    return Scene(Building(last_column + 1, last_row + 1, ground | tiles, barriers or {}))
