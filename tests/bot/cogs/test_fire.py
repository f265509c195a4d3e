"""Starting and running a fire, as its GM."""

import json

import discord
import pytest

from tests.bot.maps.samples import DUNGEON, DWELLING, UVTT


async def test_no_options_give_a_burning_tavern(game):
    reply = await game.gm("/fire start")
    assert reply.content.startswith("🔥 Round 0 · Medium fire · 1 square · ")
    assert "Tavern" in reply.text and "fire.jpg" in reply.files and "Next round" in reply.buttons


@pytest.mark.parametrize(
    ("options", "burning", "material"),
    [
        ("size:12x10", ["F5", "G5", "F6", "G6"], "dry"),
        ("size:1x1", ["A1"], "dry"),
        ("material:straw at:В2:С2", ["B2", "C2"], "straw"),
        ("scene:barn at:stalls", ["G8", "F8", "H8", "G9"], "plank"),
    ],
)
async def test_what_is_lit(game, options, burning, material):
    await game.gm(f"/fire start {options}")
    scene = (await game.fire()).scene
    assert set(scene.state.burning) == set(burning)
    assert material in {scene.building.tiles[square].material for square in burning}


async def test_a_dropped_lamp_lights_no_square(game):
    reply = await game.gm("/fire start source:object at:C3 name:The Green Dragon")
    assert "one object is burning" in reply.content and "The Green Dragon" in reply.text


async def test_a_stalled_fire_says_why_and_what_would_feed_it(game):
    assert "once in 36 rounds" in (await game.gm("/fire start material:plank")).text
    assert (
        "at most 3 damage a round, and hardness 5 stops it all. Straw or oil"
        in (await game.gm("/fire edit at:F5 to:out")).shown
    )


@pytest.mark.parametrize(
    ("step", "words"),
    [
        ("/fire tick", ["/fire start"]),
        ("/fire status", ["/fire start"]),
        ("/fire forecast", ["/fire start"]),
        ("/fire end", ["/fire start"]),
        ("/fire start at:Z99", ["Z99", "N12"]),
        ("/fire start material:stone", ["stone", "never burns"]),
        ("/fire start at:B2", ["B2", "stone"]),
        ("/fire start size:200x3", ["200x3", "100"]),
        ("/fire start size:big", ["big", "12x10"]),
        ("/fire start size:5x5 scene:barn", ["only one"]),
        ("/fire start floor:1", ["map"]),
    ],
)
async def test_with_no_fire_bad_input_starts_none(game, step, words):
    await game.refuses(game.gm, step, *words)


async def test_bad_input_leaves_a_running_fire_alone(game):
    await game.gm("/fire start")
    await game.refuses(game.gm, "/fire start", "Tavern", "/fire end")
    await game.refuses(game.gm, "/fire tick rounds:601", "601", "600")
    await game.refuses(game.gm, "/fire tick targets:M10", "M10", "next to")
    await game.refuses(game.gm, "/fire tick targets:C4, E4", "one attack")
    await game.refuses(game.gm, "/fire tick targets:nobody", "nobody", "D2 x2")
    await game.refuses(game.gm, "/fire undo", "nothing to undo")
    await game.refuses(game.gm, "/fire edit at:C4 to:door", "C4|D4")
    await game.refuses(game.gm, "/fire edit at:C4 to:fire hp:5", "hp")
    for step in (
        "/fire tick",
        "click Next round",
        "/fire undo",
        "/fire end",
        "/fire export",
        "/fire forecast",
        "/fire edit at:C4 to:oil",
        "/fire gm member:1",
    ):
        await game.refuses(game.boris, step, "GM")


async def test_targets_aim_the_attacks(game):
    await game.gm("/fire start material:timber at:A1:C3")
    await game.gm("/fire tick targets:D2")
    assert "D2 takes" in (reply := await game.boris("click Dice")).text and "3d6" in reply.text


async def test_each_channel_and_thread_has_its_own_fire(game):
    thread = await game.thread()
    await game.gm("/fire start")
    await game.boris("/fire start scene:barn", thread)
    await game.boris("/fire tick rounds:3", thread)
    assert [(await game.fire(channel)).scene.state.round for channel in (None, thread)] == [0, 3]


async def test_a_fire_works_in_a_dm(game):
    user = game.table.players[0].user
    await user.slash("fire start")
    assert "Round 1" in game.checked(await user.slash("fire tick")).content


async def press_again(game, custom_id):
    """A button that was on a phone's screen before its card lost it."""
    game.table.amend = lambda payload: payload["data"].update(custom_id=custom_id)
    try:
        return await game.gm("click Join")
    finally:
        game.table.amend = lambda _: None


async def test_an_old_next_round_shows_where_the_fire_stands_and_plays_nothing(game):
    await game.gm("/fire start")
    old = f"next:{(await game.fire()).id}:0"
    await game.boris("/character join name:Boris")
    assert "Round 1" in (await press_again(game, old)).content
    again = await press_again(game, old)
    assert again.refused and "Round 1" in again.content and (await game.fire()).scene.state.round == 1
    assert "Round 2" in (await game.click(game.table.gm, again, "Next round")).content


async def test_a_button_of_an_ended_fire_does_not_touch_the_next(game):
    await game.gm("/fire start")
    first = (await game.fire()).id
    await game.gm("/fire end")
    assert not game.card().buttons
    await game.refuses(game.boris, "/fire status", "Tavern", "/log")
    await game.gm("/fire start")
    for route in ("next", "minute", "undo", "join", "move", "douse", "done", "dice"):
        assert "has ended" in (await press_again(game, f"{route}:{first}:0")).content


async def test_undo_restores_everything_and_the_same_tick_gives_the_same_dice(game_on_each_database):
    game = game_on_each_database
    await game.gm("/fire start")
    await game.boris("/character join name:Boris at:near hp:500")
    before = await game.fire()
    played = await game.gm("click +1 minute")
    await game.gm("/fire edit at:C3|D3 to:stone_wall")
    await game.restart()
    assert (await press_again(game, f"undo:{before.id}:{before.version + 1}")).refused
    await game.gm("click Undo")
    await game.gm("/fire undo")
    after = await game.fire()
    assert (after.scene, after.summary) == (before.scene, before.summary) and after.version > before.version
    assert (await game.gm("/fire tick rounds:10")).text == played.text


async def test_the_gm_role_and_handing_over(game):
    role = game.table.guild.create_role("Keeper")
    keeper = game.newcomer("Keeper", roles=[role])
    await game.boris("/fire start")
    await game.refuses(keeper, "/fire tick", "GM")
    await game.gm("/settings gm_role:Keeper")
    assert not (await keeper("/fire tick")).refused
    await game.boris("/fire gm member:2")
    await game.refuses(game.boris, "/fire tick", "GM")
    assert "Round 2" in (await game.anna("/fire tick")).content


async def test_the_gm_edits_anything(game):
    await game.gm("/fire start size:6x6 at:A1")
    for edit in (
        "B1:B2 to:oil",
        "C1 to:furniture hp:30",
        "D1 to:burning_lamp",
        "E1 to:stone_wall",
        "A4:B4 south to:wall",
        "A4|A5 to:door",
        "F6 to:figures hardness:0",
        "B1 to:fire",
    ):
        assert not (await game.gm(f"/fire edit at:{edit}")).refused
    scene = (await game.fire()).scene
    assert (set(scene.state.burning), scene.state.burning_objects, scene.state.objects["C1"][0].hp) == (
        {"A1", "B1"},
        ["D1"],
        30,
    )
    assert {edge: it.kind for edge, it in scene.building.barriers.items()} == {
        "A4|A5": "door",
        "B4|B5": "wall",
    }
    assert scene.building.tiles["E1"].solid and scene.building.fuel("F6").hardness == 0
    await game.gm("/fire edit at:D1 to:empty")
    assert "The fire is out" in (await game.gm("/fire edit at:fire to:out")).shown


async def test_a_fire_that_goes_out_gets_a_recap_and_can_be_undone_or_replaced(game):
    await game.gm("/fire start size:1x1")
    reply = await game.gm("/fire tick rounds:600")
    assert [message.content[0] for message in game.public_messages()[-2:]] == ["💧", "🏁"]
    assert "Round 50" in reply.content
    await game.refuses(game.gm, "/fire tick", "is out")
    assert "Round 0" in (await game.gm("/fire undo")).content
    await game.gm("/fire douse with:quench")
    assert "Tavern" in (await game.gm("/fire start")).text


async def test_a_gm_runs_a_fire_from_another_channel(game):
    backstage = game.table.guild.create_text_channel("backstage")
    await game.gm("/fire start channel:table", backstage)
    reply = await game.gm("/fire tick channel:table", backstage)
    posted = game.table.channel.last_message
    assert reply.private and str(posted.id) in reply.content and "Round 1" in posted.content
    assert not (await game.boris("/fire status channel:table", backstage)).buttons
    assert "plays on" in (await game.boris("/log")).files["log.md"].decode()


@pytest.mark.parametrize(
    ("denied", "words"), [("view_channel", "cannot see"), ("send_messages", "cannot write")]
)
async def test_a_channel_that_is_closed_to_the_member(game, denied, words):
    other = game.table.guild.create_text_channel("other")

    def deny(payload):
        for channel in payload["data"]["resolved"]["channels"].values():
            channel["permissions"] = str(
                int(channel["permissions"]) & ~discord.Permissions(**{denied: True}).value
            )

    game.table.amend = deny
    await game.refuses(game.boris, "/fire start channel:other", words)
    assert await game.fire(other) is None


async def test_a_channel_where_the_bot_cannot_post(game):
    guild = game.table.guild
    other = guild.create_text_channel(
        "other", overwrites={guild.default_role: discord.PermissionOverwrite(attach_files=False)}
    )
    await game.table.env.settle()
    await game.refuses(game.boris, "/fire start channel:other", "Attach Files")
    assert await game.fire(other) is None


def saved(tmp_path, document):
    file = tmp_path / "my_map.json"
    file.write_bytes(document if isinstance(document, bytes) else json.dumps(document).encode())
    return file


async def test_a_map_is_shown_unlit_with_what_was_guessed(game_on_each_database, tmp_path):
    game = game_on_each_database
    reply = await game.gm(f"/fire start map:{saved(tmp_path, UVTT)}")
    assert "Nothing is lit" in reply.content and "dry boards" in reply.text and "my map" in reply.text
    await game.refuses(game.gm, "/fire tick", "/fire edit")
    await game.restart()
    assert "1 square" in (await game.gm("/fire edit at:B1 to:fire")).shown and (await game.fire()).art


async def test_floor_and_material_apply_to_a_map(game, tmp_path):
    reply = await game.gm(f"/fire start map:{saved(tmp_path, DWELLING)} floor:-1 material:straw at:cellar")
    assert "4 squares" in reply.content and "dry boards" not in reply.text


async def test_the_gm_can_say_what_is_indoors_on_a_universal_vtt_map(game, tmp_path):
    await game.refuses(game.gm, "/fire start indoors:A1", "Universal VTT")
    await game.gm(f"/fire start map:{saved(tmp_path, UVTT)} indoors:D1:D2 material:straw")
    building = (await game.fire()).scene.building
    assert {at: building.tiles[at].material for at in building.room_of} == {"D1": "straw", "D2": "straw"}


async def test_only_the_gm_hears_of_secret_doors(game, tmp_path):
    public, private = (await game.gm(f"/fire start map:{saved(tmp_path, DUNGEON)}")).messages
    assert private.ephemeral and "I4" in private.content and "secret" not in str(public.embeds[0].to_dict())


async def test_a_bad_file_is_refused_in_private_although_the_reply_was_deferred(game, tmp_path):
    await game.refuses(
        game.gm, f"/fire start map:{saved(tmp_path, json.dumps(UVTT).encode()[:99])}", "cut off"
    )
    assert not game.table.channel.history(viewer=game.table.players[0])


async def test_a_refused_map_is_corrected_in_its_form_with_its_spaces_and_options(game):
    await game.gm("/fire start scene:custom at:Z9 name:*Shed* collapse:off")
    refusal = await game.gm(r"form map:```\n  =s=\n~ s_s\n```\nShop: D2")
    assert refusal.refused and "Z9" in refusal.content
    await game.restart()
    await game.gm("click Correct it")
    await game.gm("form at:C2")
    fire = await game.fire()
    assert (fire.name, fire.scene.state.collapse, set(fire.scene.state.burning)) == ("*Shed*", "off", {"C2"})
    assert fire.scene.building.tiles["C1"].solid and fire.scene.building.name_at("D2") == "Shop"


async def test_a_text_map_can_be_pasted_and_comes_back_if_refused(game):
    await game.gm("/fire start scene:custom at:B1 name:Shed collapse:off")
    assert (await game.gm("form map:ss?")).files["map.txt"] == b"ss?"
    await game.gm("/fire start scene:custom at:B1 name:Shed collapse:off")
    await game.restart()
    await game.gm("form map:sss\\nddd")
    fire = await game.fire()
    assert (fire.name, list(fire.scene.state.burning), fire.scene.state.collapse) == ("Shed", ["B1"], "off")


async def test_an_export_restores_the_scene_and_its_players_anywhere(game, tmp_path):
    await game.gm("/fire start")
    await game.boris("/character join name:Boris at:near hp:500 gear:cloak")
    await game.gm("/fire tick rounds:12 nonstop:true")
    export, before = await game.gm("/fire export"), await game.fire()
    (content,) = export.files.values()
    assert export.private and before.seed.encode() not in content
    other = game.table.guild.create_text_channel("other")
    await game.anna(f"/fire start map:{saved(tmp_path, content)}", other)
    after = await game.fire(other)
    assert (after.scene, after.summary, after.name) == (before.scene, before.summary, before.name)
    assert not (await game.boris("/character edit heal:5", other)).refused
    assert "recap.gif" in (await game.anna("/fire end", other)).files


async def test_a_big_map_is_framed_on_the_action_unless_the_whole_is_asked_for(game):
    assert "Part of the map" not in (await game.gm("/fire start size:100x100 at:CA80")).text
    await game.gm("/fire edit at:B2 to:fire")
    assert "Part of the map" in (await game.boris("/fire status")).text
    assert "Part of the map" not in (await game.boris("/fire status whole:true")).text
