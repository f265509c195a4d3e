"""`/fire save`, `/fire saved` and `/fire start saved:`."""

import pytest
from msgspec.structs import replace
from sqlalchemy import select

from bot.store import scenes
from bot.store.retention import DAY
from bot.store.tables import usage
from rules.fire.model.events import Summary
from rules.fire.model.validation import unsound_part
from tests.bot.cogs.test_forget import everything_stored
from tests.bot.cogs.test_rooms import start_mill

PREPARING = (
    "/fire room at:yard entrance:True",
    "/character join name:Miller hidden:True asleep:True at:Millroom",
    "/character join name:Thug foe:True count:2 at:H3 hp:30",
    "/fire set wind:strong north strict:True pace:post",
)


async def prepare(game, tmp_path):
    await start_mill(game, tmp_path)
    for step in PREPARING:
        assert not (await game.gm(step)).refused


def but_for_hit_dice(scene):
    state = scene.state
    return scene.building, replace(state, hp=0, burning=set(state.burning), peopled=False)


async def restarted(game, *options):
    await game.gm("/fire end")
    await game.gm(" ".join(["/fire start saved:old MILL", *options]))
    return await game.fire()


async def own_bytes(game):
    rows = await game.store.database.rows(select(usage.c.bytes).where(usage.c.home_id == game.table.gm.id))
    return rows[0].bytes if rows else 0


async def test_a_scene_that_was_played_to_its_end_is_saved_as_it_was_prepared(
    game_on_each_database, tmp_path
):
    game = game_on_each_database
    await prepare(game, tmp_path)
    prepared = (await game.fire()).scene
    await game.boris("/character join name:Boris hp:999 at:Millroom attack:+30 1d6")
    assert not (await game.character("Miller")).hidden
    await game.boris("/character attack target:Thug 1")
    await game.gm("/fire tick rounds:60 nonstop:True")
    await game.gm("/fire edit at:E2 to:wall")
    await game.gm("/fire end")

    saved = await game.gm("/fire save")
    assert saved.private and "Old mill · 3 storeys · one person · 2 foes" in saved.text
    opening = await game.gm("/fire start saved:Old mill")
    fire = await game.fire()
    assert but_for_hit_dice(fire.scene) == but_for_hit_dice(prepared)
    assert unsound_part(fire.scene, fire.summary) is None and fire.summary.origin == "C3"
    assert "There may be people" in opening.text and "Miller" not in opening.text


async def test_what_the_gm_adds_after_players_have_begun_is_saved_and_what_they_did_is_not(game, tmp_path):
    await prepare(game, tmp_path)
    await game.boris("/character join name:Boris at:Millroom")
    await game.boris("/character move to:outside carry:Miller")
    await game.gm("/character edit name:Boris damage:1")
    await game.boris("/fire door at:D3|E3")
    await game.gm("/fire door at:D3|E3")
    await game.gm("/character join name:Cat hidden:True at:Office")
    await game.gm("/fire room at:room 3 name:Loft")
    await game.gm("/character join name:Mistake")
    await game.gm("/fire undo")
    await game.gm("/fire tick")
    await game.gm("/fire undo")
    await game.gm("/fire set wind:none")
    await game.gm("/fire tick")
    await game.gm("/fire save")

    scene = (await restarted(game)).scene
    hidden = {character.name: character.at for character in scene.state.characters if character.hidden}
    assert [character.name for character in scene.state.known] == ["Thug 1", "Thug 2"]
    assert {name: scene.building.name_at(at) for name, at in hidden.items()} == {
        "Miller": "Millroom",
        "Cat": "Office",
    }
    assert scene.building.name_at("B2^2") == "Loft" and scene.state.wind is None and not scene.state.open


async def test_the_raid_is_saved_with_all_that_it_holds(game):
    await game.gm("/fire start scene:raid name:Old mill")
    raid = (await game.fire()).scene
    await game.gm("/fire tick rounds:5")
    await game.gm("/fire save intro:They come at *dusk*, @everyone.")
    assert but_for_hit_dice((await restarted(game)).scene) == but_for_hit_dice(raid)
    assert r"They come at \*dusk\*" in game.card().markdown and not game.pings()
    await game.gm("/fire save replace:True")
    await restarted(game)
    assert "They come at" in game.card().text


async def test_a_saved_scene_is_lit_elsewhere_or_not_at_all(game, tmp_path):
    await prepare(game, tmp_path)
    await game.gm("/fire save")
    assert set((await restarted(game, "at:B2")).scene.state.burning) == {"B2"}
    unlit = (await restarted(game, "source:none")).scene
    assert not unlit.state.lit and not unlit.state.damage and unsound_part(unlit, Summary()) is None


async def test_a_scene_takes_the_channels_system_and_says_so(game, tmp_path):
    await game.gm("/settings system:5e")
    await prepare(game, tmp_path)
    await game.gm("/fire save")
    await game.gm("/settings system:bx")
    fire = await restarted(game)
    assert unsound_part(fire.scene, fire.summary) is None and fire.scene.state.system == "bx"
    assert "saved for D&D 5e" in game.card().text


async def test_a_scene_keeps_its_system_in_a_server_that_has_chosen_none(game):
    for step in "/settings system:bx", "/fire start name:Old mill", "/fire save":
        await game.gm(f"@dm {step}")
    assert "saved for" not in (await game.gm("/fire start saved:Old mill")).text
    assert (await game.fire()).scene.state.system == "bx"
    assert "Breath" in str((await game.boris("click Join")).form)


async def test_a_scene_that_is_called_off_before_round_1_keeps_its_secrets(game, tmp_path):
    await prepare(game, tmp_path)
    await game.gm("/fire save")
    await restarted(game)
    await game.boris("/character join name:Boris")
    ended = await game.gm("/fire end")
    assert "called off" in ended.text and "Miller" not in ended.text and not ended.buttons
    await game.gm("/fire start saved:Old mill")
    await game.gm("/fire tick")
    assert "Miller" in (await game.gm("/fire end")).text


async def test_scenes_are_their_gms_alone(game, tmp_path):
    await prepare(game, tmp_path)
    await game.refuses(game.boris, "/fire save", "GM")
    await game.gm("/fire save")
    await game.gm("/fire end")
    await game.refuses(game.boris, "/fire save", "GM")
    await game.refuses(game.boris, "/fire export", "GM")
    await game.refuses(game.boris, "/fire start saved:Old mill", "no saved scenes")
    await game.refuses(game.boris, "/fire saved remove:Old mill", "no saved scenes")
    await game.refuses(game.gm, "/fire start saved:New mill", "Yours: Old mill")
    await game.refuses(game.gm, "/fire start saved:Old mill scene:inn", "only one building")


async def test_no_scene_is_lost_to_another_of_its_name_or_to_a_limit(game_on_each_database, monkeypatch):
    game = game_on_each_database
    monkeypatch.setattr(scenes, "MOST_SCENES", 2)
    await game.refuses(game.gm, "/fire save", "No fire")
    await game.gm("/fire start")
    await game.gm("/fire save name:One")
    size = await own_bytes(game)
    await game.refuses(game.gm, "/fire save name:ONE", "replace:True")
    await game.gm("/fire save name:Two")
    await game.refuses(game.gm, "/fire save name:Three", "limit")
    await game.gm("/fire save name:Two replace:True")
    assert await own_bytes(game) == 2 * size > 0
    listed = await game.gm("/fire saved remove:two")
    assert "“Two” is deleted" in listed.text and "One · one storey" in listed.text
    assert await own_bytes(game) == size

    game.store.quota.megabytes = 0
    await game.refuses(game.gm, "/fire save name:One replace:True", "Your scenes")
    assert "One" in (await game.gm("/fire saved")).text


@pytest.mark.parametrize(("button", "kept"), [("Delete my data", False), ("Delete this server's data", True)])
async def test_scenes_are_forgotten_with_their_gm_and_not_with_a_server(game, button, kept):
    await game.gm("/fire start")
    await game.gm("/fire save name:Keepsake")
    await game.gm("/forget")
    await game.gm(f"click {button}")
    assert ("Keepsake" in await everything_stored(game)) == kept


async def test_a_hosts_limit_on_age_counts_from_a_scenes_last_start(game):
    await game.gm("/fire start name:Old mill")
    await game.gm("/fire save")
    await game.gm("/fire save name:Unused")
    game.clock.now += 20 * DAY
    await restarted(game)
    await game.store.retention.sweep(game.clock.now, keep_days=10)
    assert [scene.name for scene in await game.store.scenes.of(game.table.gm.id)] == ["Old mill"]


async def test_a_fire_that_was_resumed_in_mid_play_has_no_beginning_to_save(game, tmp_path):
    await game.gm("/fire start")
    await game.gm("/fire tick")
    (export,) = (await game.gm("/fire export")).files.values()
    (tmp_path / "fire.json").write_bytes(export)
    await game.gm("/fire end")
    await game.gm(f"/fire start map:{tmp_path / 'fire.json'}")
    await game.refuses(game.gm, "/fire save", "resumed from a file")
