"""Short ways to set a scene and play it."""

from msgspec.structs import replace

from bot.maps.legend import plan_of
from rules import Scene, light, plain_room, play_round
from rules.fire.actions.characters import join
from rules.fire.engine.attacks import Target
from rules.fire.model.character import Sheet
from rules.fire.model.grid import rectangle
from tests.scripted import scripted

BORIS = 1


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


def with_boris(scene, at, *, who=BORIS, name="Boris", hp=100, state=None, **figures):
    scene = join(scene, who, name, Sheet(hp=hp, **figures), at, scripted())[0]
    *others, newcomer = scene.state.characters
    return changed(scene, characters=(*others, replace(newcomer, **state or {})))


def boris(scene):
    return scene.state.characters[0]


def tick(scene, *targets, **faces):
    """One round. A target is a square, an edge or a character's id. Listed dice must all be used."""
    dice = scripted(**faces)
    aimed = [Target("character", who=it) if isinstance(it, int) else Target("place", it) for it in targets]
    outcome = play_round(scene, dice, aimed)
    assert dice.used_up
    return outcome


def ticks(scene, rounds, **faces):
    dice, events = scripted(**faces), []
    for _ in range(rounds):
        scene, more = play_round(scene, dice)
        events += more
    return scene, events


def only(kind, events, **fields):
    found = [event for event in events if isinstance(event, kind)]
    return [event for event in found if all(getattr(event, name) == value for name, value in fields.items())]
