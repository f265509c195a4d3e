"""The scene as its GM prepared it, kept apart from what players do before the first round.

In round 0 they join, find people and strike foes, while the GM may still be adding things. So from the first player's
step there is a second state, in which only the GM's steps are played.
"""

from msgspec.structs import replace

from bot.store.records import SavedScene, StoredFire
from rules.dice import seeded
from rules.fire.actions.act import act
from rules.fire.actions.action import Action
from rules.fire.actions.actor import Actor
from rules.fire.actions.joining import Join
from rules.fire.model.character import NOBODY, Character, Turn
from rules.fire.model.scene import Scene, State, with_people_announced
from rules.fire.model.tokens import without
from rules.refusal import Refusal


def prepared_after(fire: StoredFire, actor: Actor, action: Action, walk: bool, after: Scene) -> State | None:
    """The prepared state once an action has brought a fire to the scene `after`. None if that is the prepared one."""
    if fire.scene.state.round > 0:
        return None
    if _is_play(fire.scene, actor, action):
        return fire.prepared or fire.scene.state
    if fire.prepared is None:
        return None
    dice = seeded(fire.seed, "prepared")
    prepared = Scene(fire.scene.building, fire.prepared)
    try:
        scene, _ = act(prepared, actor, action, dice, secret_dice=dice, walk=walk)
    except Refusal:  # it concerned a player, or something that one had done
        return fire.prepared if after.building is fire.scene.building else None  # it must fit the building
    return scene.state


def as_saved(fire: StoredFire, intro: str) -> SavedScene:
    """A fire of round 0 as a scene to keep: with no players, and unlit, so that each start rolls its own Hit Dice."""
    state = with_people_announced(fire.prepared or fire.scene.state)
    lit = tuple(state.burning)
    people = _without_players(state)
    ids = {NOBODY, None, *(character.id for character in people)}
    objects = {
        square: tuple(replace(thing, alight=False) for thing in things) if square in state.burning else things
        for square, things in state.objects.items()
    }
    unlit = replace(
        state,
        hp=0,
        burning={},
        lesser_fires=(),
        beaten_back=0,
        rounds_burned={},
        damage={place: lost for place, lost in state.damage.items() if place not in state.burning},
        objects=objects,
        characters=people,
        bucket_lines=tuple(line for line in state.bucket_lines if line.by in ids),
        searched=frozenset(),
    )
    unlit = replace(unlit, lit=bool(unlit.burning_objects))  # a dropped lamp stays alight
    return SavedScene(scene=Scene(fire.scene.building, unlit), lit=lit, intro=intro)


def _is_play(scene: Scene, actor: Actor, action: Action) -> bool:
    """Whether an action is a player's character's, or brings one in."""
    if isinstance(action, Join):
        return not (action.bystander or action.hidden or action.orders)
    return not actor.is_gm or (
        actor.character != NOBODY and scene.character(actor.character).role == "player"
    )


def _without_players(state: State) -> tuple[Character, ...]:
    """The bystanders and the foes, each on their own feet and with a whole turn ahead."""
    staying = list(state.characters)
    for character in state.characters:
        if character.role == "player":
            staying = list(without(staying, character.id))
    return tuple(replace(character, turn=Turn(), carried_by=NOBODY, journey=None) for character in staying)
