"""A GM's saved scenes: keeping one, starting from one, and removing one."""

from bot.games.caller import Caller
from bot.games.fire.access import FireAccess
from bot.games.fire.preparing import as_saved
from bot.games.services import VAST_BYTES, Services
from bot.maps.plan import Plan
from bot.parsing.text import LONGEST_TITLE, read_name, tidy
from bot.store.formats import SAVED_SCENE
from bot.store.records import Note, SavedScene, SceneOnShelf
from rules.names import name_key
from rules.refusal import Refusal

_LONGEST_INTRO = 300


async def save_scene(
    services: Services,
    caller: Caller,
    access: FireAccess,
    name: str | None,
    intro: str | None,
    *,
    replacing: bool,
) -> SceneOnShelf:
    """Keep a fire as it was prepared, under its own name and with any introduction that it has, unless given others."""
    access.require_gm()
    title = read_name(name, LONGEST_TITLE) if name else access.fire.name
    if intro and len(tidy(intro)) > _LONGEST_INTRO:
        raise Refusal("intro-too-long", limit=_LONGEST_INTRO)
    fire = await services.store.fires.before_first_round(access.stored)
    if fire is None:
        raise Refusal("beginning-not-kept", name=access.fire.name)
    own_intro = next((str(note.facts["text"]) for note in fire.round.notes if note.key == "intro"), "")

    def pack() -> tuple[SceneOnShelf, bytes]:
        saved = as_saved(fire, tidy(intro) if intro else own_intro)
        return _listed(title, saved), SAVED_SCENE.pack(saved)

    listed, packed = await services.build(caller, pack)
    origin = caller.origin
    await services.store.scenes.save(
        origin.user_id, listed, packed, fire.art, origin.made_at, replacing=replacing
    )
    return listed


async def saved_plan(services: Services, caller: Caller, name: str) -> Plan:
    """Load one of the caller's scenes, to be started."""
    origin = caller.origin
    listed = await _scene_called(services, caller, name)
    if listed.size > VAST_BYTES:
        await services.heavy_turn.take(caller, subject=origin.interaction_id)
    found = await services.store.scenes.packed(origin.user_id, listed.name)
    if found is None:  # it has just been removed
        raise Refusal("no-saved-scenes")
    packed, art = found
    saved = await services.build(caller, lambda: SAVED_SCENE.unpack(packed))
    notes = []
    if saved.intro:
        notes.append(Note("intro", {"text": saved.intro}))
    elif saved.scene.state.peopled:
        notes.append(Note("people"))
    return Plan(saved.scene, saved.lit, tuple(notes), art=art, name=listed.name)


async def remove_scene(services: Services, caller: Caller, name: str) -> SceneOnShelf:
    """Delete one of the caller's scenes."""
    listed = await _scene_called(services, caller, name)
    await services.store.scenes.remove(caller.origin.user_id, listed.name)
    return listed


async def _scene_called(services: Services, caller: Caller, name: str) -> SceneOnShelf:
    """Find a scene by its name. The refusal lists those that the caller has."""
    shelf = await services.store.scenes.of(caller.origin.user_id)
    if not shelf:
        raise Refusal("no-saved-scenes")
    for scene in shelf:
        if name_key(scene.name) == name_key(tidy(name)):
            return scene
    raise Refusal("scene-unknown", text=name, names=tuple(scene.name for scene in shelf))


def _listed(name: str, saved: SavedScene) -> SceneOnShelf:
    roles = [character.role for character in saved.scene.state.characters]
    storeys = len(saved.scene.building.storeys)
    return SceneOnShelf(name=name, storeys=storeys, people=roles.count("bystander"), foes=roles.count("foe"))
