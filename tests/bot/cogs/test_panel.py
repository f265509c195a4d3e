"""A turn by taps: each deed, with undo, export, the forecast and the log; and what the table is told."""

import json

import pytest

from bot.maps.export import read_export
from tests.driver import open_game
from tests.released import controls


@pytest.fixture
async def inn(game):
    await game.gm("/fire start scene:inn people:true")
    await game.boris("/character join name:Boris hp:40 fortitude:30 reflex:30 at:landing")
    return game


async def holds_up(game, who, *steps):
    """Take steps of which the last is a change. It can be undone, done again, exported and forecast."""
    before = await game.fire()
    for step in steps:
        reply = await who(step)
        assert not reply.refused, reply.text
    after = await game.fire()
    assert after.scene != before.scene
    (export,) = (await game.gm("/fire export")).files.values()
    assert (read_export(export).scene, read_export(export).summary) == (after.scene, after.summary)
    assert not (await game.gm("/fire forecast rounds:1")).refused
    await game.gm("/fire undo")
    assert (await game.fire()).scene == before.scene
    for step in steps:
        await who(step)
    assert (await game.fire()).scene == after.scene
    return reply


async def log_of(game):
    return (await game.boris("/log")).files["log.md"].decode()


@pytest.mark.parametrize("steps", [("click Move", "pick Search the room"), ("/character search",)])
async def test_a_smoky_room_is_searched(inn, steps):
    await inn.gm("/fire edit at:E5:F6 upstairs to:fire")
    await inn.gm("/character edit name:Boris at:H5 upstairs")
    assert "The smoke may hide someone" in (await inn.boris("click Move")).text
    assert "Guest 2" not in inn.card().text
    await holds_up(inn, inn.boris, *steps)
    assert "finds Guest 1, Guest 2" in inn.card().text and "searches the room" in await log_of(inn)
    assert "The smoke may hide someone" not in (await inn.boris("click Move")).text


@pytest.mark.parametrize("steps", [("click Move", "pick Set down Guest 1"), ("/character drop",)])
async def test_someone_is_set_down(inn, steps):
    await inn.gm("/fire set strict:true")
    await inn.boris("/character move to:garret open_doors:true")
    await inn.gm("/fire tick")
    await inn.boris("/character move to:wine cellar, hall carry:Guest 1 open_doors:true")
    await inn.gm("/fire tick")
    assert "carrying" in inn.card().text
    await holds_up(inn, inn.boris, *steps)
    assert "carrying" not in inn.card().text and "is set down" in await log_of(inn)


@pytest.mark.parametrize(
    ("steps", "logged"),
    [
        (("click Move", "click First aid for Innkeeper"), "first aid, Heal"),
        (("/character help who:Innkeeper check:20",), "is **stable**"),
        (("/character help who:Innkeeper heal:2d8+4",), "is on their feet again"),
    ],
)
async def test_the_dying_are_helped(inn, steps, logged):
    await inn.gm("/fire set bleeding:true")
    await inn.gm("/character edit name:Innkeeper damage:8 at:outside")
    await inn.gm("/character edit name:Boris at:outside")
    await inn.gm("/fire tick")
    await holds_up(inn, inn.boris, *steps)
    log = await log_of(inn)
    assert logged in log and "(d100: " in log.partition("**Innkeeper**: bleeds on")[2]
    await inn.refuses(inn.boris, "/character help who:Innkeeper check:1 heal:1d4", "not both")
    await inn.refuses(inn.boris, "/character help who:Cook", "Cook")


@pytest.mark.parametrize("steps", [("click Move", "pick Stand by"), ("/character done until:danger",)])
async def test_under_auto_no_round_waits_for_one_who_stands_by(inn, steps):
    await inn.anna("/character join name:Anna at:outside")
    await inn.gm("/fire set pace:auto")
    await holds_up(inn, inn.anna, *steps)
    await inn.boris("click Done")
    await inn.boris("click Done")
    assert (await inn.fire()).scene.state.round == 2 and "stands by" in inn.card().text
    assert set(inn.pings()) == {inn.table.player(1).id}


async def test_water_is_fetched_and_thrown_by_taps(game):
    await game.gm("/fire start")
    await game.gm("/fire set water:carried")
    await game.boris("/character join name:Boris hp:90 fortitude:30 at:hall")
    await game.refuses(game.boris, "/fire douse with:water", "no water", "beside the water")
    assert "🪣 full" in (await holds_up(game, game.boris, "click Douse", "click Fetch water")).text
    assert "🪣 empty" in (await holds_up(game, game.boris, "click Douse", "pick throw a bucket")).text
    assert "fills a bucket" in await log_of(game)


@pytest.mark.parametrize(
    "steps", [("click Douse", "click Cool my metal"), ("/fire douse with:water at:Boris",)]
)
async def test_hot_metal_is_cooled(game, steps):
    await game.gm("/fire start")
    await game.boris("/character join name:Boris hp:90 fortitude:30 armor:metal at:smoke")
    await game.gm("/fire tick")
    assert "the metal cools" in (await holds_up(game, game.boris, *steps)).text


async def test_a_journey_goes_on_by_one_tap_after_a_restart_and_an_export(inn):
    await inn.gm("/fire set strict:true")
    await inn.gm("/character edit name:Boris at:G7 cellar")
    await holds_up(inn, inn.boris, "click Move", "pick To the red room")
    await inn.gm("/fire tick")
    await inn.restart()
    assert (await inn.boris("click Move")).buttons[2].startswith("Continue: to the red room")
    await inn.boris("pick Continue")
    assert (await inn.character("Boris")).at.endswith("^1")


async def test_a_walk_through_flames_is_warned_of_and_its_harm_adds_up(game):
    await game.gm("/fire start scene:custom")
    await game.gm("form map:#########\\n#.xxxxx..\\n#########")
    await game.boris("/character join name:Boris hp:200 ac:0 reflex:-20 at:B2")
    panel = await game.boris("click Move")
    assert "Outside: 40 ft · ⚠️ 5 burning squares · smoke" in panel.text
    (outside,) = [part for part in panel.message.components[0]["components"] if part["label"] == "Outside"]
    assert outside["emoji"]["name"] == "⚠️"
    told = (await game.boris("click Outside")).text
    lost = 200 - (await game.character("Boris")).hp
    for text in told, game.card().text:
        assert f"{lost} damage (fire " in text and "…" not in text.partition("menu:")[0].partition("[")[0]


async def test_dice_reaches_the_round_before_and_keeps_its_secrets(inn):
    await inn.gm("/fire edit at:C6 to:fire")
    await inn.gm("/fire tick")
    await inn.boris("/character move to:red room open_doors:true")
    await inn.gm("/fire tick")
    for who, sees_the_cook in (inn.boris, False), (inn.gm, True):
        assert "Round 2" in (await who("click Dice")).content
        earlier = await who("click The round before")
        assert "Round 1" in earlier.content and "Boris: moves" in earlier.text
        assert ("Cook" in earlier.text) == sees_the_cook


async def test_a_fire_that_goes_out_has_no_verdict_until_the_gm_ends_it(inn):
    await inn.gm("/fire set strict:true")
    await inn.gm("/fire tick")
    await inn.gm("/fire douse with:quench")
    recap = inn.public_messages()[-1]
    assert (
        "No verdict yet" in recap.text and "rescue is" not in recap.text and recap.buttons == ["Move", "End"]
    )
    for room in "garret", "chamber", "pantry":  # far more than one strict round would allow
        await inn.boris("click Move")
        while room not in (await inn.boris(f"pick to the {room}")).content.partition("hp")[0]:
            pass
    assert "📝" not in inn.card().text and not (await inn.character("Cook")).hidden
    await inn.refuses(inn.boris, "click End", "GM")
    assert (await inn.gm("click End")).private and await inn.fire()
    ended = await inn.gm("click End it for good")
    assert "The rescue is won: 10 of 10" in ended.text and not ended.private and not await inn.fire()


async def test_play_goes_on_when_the_first_arrows_light_nothing(game):
    await game.gm("/fire start scene:inn source:none")
    await game.gm("/fire shoot at:A1 flaming:true")
    await game.gm("/fire tick rounds:20")
    assert "Nothing has caught" in game.card().text and "Join" in game.card().buttons
    await game.gm("/fire shoot at:F4 on the roof flaming:true")
    await game.gm("/fire tick rounds:10 nonstop:true")
    assert "It began at F4 on the roof" in (await game.gm("/fire status")).text


@pytest.mark.parametrize(
    ("language", "saved", "lost"),
    [
        (
            "en",
            "Cook: found by Boris (round 0), carried by Anna (round 1), out alive (round 1)",
            "Guest 1: found and woken by Anna (round 1), died (round 1)",
        ),
        (
            "ru",
            "Кухарка: Boris находит (раунд 0), Anna несёт (раунд 1), снаружи (раунд 1)",
            "Гость 1: Anna находит и будит (раунд 1), гибель (раунд 1)",
        ),
    ],
)
async def test_status_the_recap_and_the_log_tell_who_found_saved_and_lost_whom(
    sqlite_url, language, saved, lost
):
    async with open_game(sqlite_url, language) as game:
        cook, guest = saved.partition(":")[0], lost.partition(":")[0]
        await game.gm("/fire start scene:inn people:true")
        await game.boris("/character join name:Boris at:pantry")
        await game.anna("/character join name:Anna hp:90 fortitude:30 at:outside")
        await game.gm("/fire tick")
        await game.anna(f"/character move to:outside carry:{cook} open_doors:true")
        await game.anna("/character move to:garret open_doors:true")
        await game.anna("click Move" if language == "en" else "click Идти")
        await game.anna("pick Wake" if language == "en" else "pick Разбудить")
        await game.gm(f"/character edit name:{guest} damage:40")
        status = (await game.player(5)("/fire status")).text
        recap = (await game.gm("/fire end")).text
        for text in status, recap, (await log_of(game)).replace("**", ""):
            assert text.index(saved) < text.index(lost), text


async def test_the_dying_are_named_as_dying_even_outside(inn):
    await inn.gm("/character join name:Maid at:hall")
    await inn.gm("/character edit name:Innkeeper damage:11 at:outside")
    assert "Innkeeper: dying · outside" in inn.card().text
    assert "Saved: Innkeeper 🩸 dying" in (await inn.gm("/fire end")).text


async def test_under_auto_the_gm_is_told_when_they_or_forget_have_dealt_with_the_last_player(inn):
    gm = inn.table.gm.id
    await inn.gm("/fire set pace:auto")
    await inn.gm("/character done name:Boris")
    assert inn.pings() == [gm] and "Press Next round" in inn.public_messages()[-1].text
    await inn.gm("/fire undo")
    await inn.boris("/forget")
    await inn.boris("click Delete my data")
    await inn.table.env.bot.sender.deliver(inn.table.channel.id)
    await inn.table.env.settle()
    inn.table.messages.catch_up()
    assert inn.pings() == [gm, gm]


async def test_one_hole_in_a_roof_is_told_in_proportion_and_the_roof_catches_once(game):
    await game.gm("/fire start scene:inn source:none")
    await game.gm("/fire edit at:F4 roof to:straw hp:2")
    await game.gm("/fire edit at:F4 roof to:fire")
    sentences = [(await game.gm("/fire tick")).text.splitlines()[1] for _ in range(12)]
    assert any("eats a hole in the roof" in sentence for sentence in sentences), sentences
    assert not any("falls in" in sentence or "roof catches" in sentence for sentence in sentences)


async def test_an_edited_journey_is_not_followed_off_the_map(inn, tmp_path):
    export = json.loads(*(await inn.gm("/fire export")).files.values())
    (boris,) = [character for character in export["state"]["characters"] if character["name"] == "Boris"]
    await inn.gm("/fire end")

    async def start_with(to):
        boris["journey"] = {"to": to}
        (tmp_path / "edited.json").write_text(json.dumps(export))
        return await inn.gm(f"/fire start map:{tmp_path / 'edited.json'}")

    for to in {"type": "spot", "square": "ZZ999"}, {"type": "storey", "number": -7}:
        answer = await start_with(to)
        assert answer.refused and "Boris" in answer.text
    assert not (await start_with({"type": "beside", "who": 77})).refused  # as after someone has left
    panel = await inn.boris("click Move")
    assert not panel.refused and "Continue" not in panel.text


async def test_a_harmless_dive_with_a_child_gets_a_button(inn):
    await inn.gm("/character edit name:Boris at:nursery")
    assert "Into the water with Child 1" in (await inn.boris("click Move")).buttons


async def test_the_story_spans_the_rounds_of_a_rescue_and_says_who_walked_out_and_where_the_rest_lay(inn):
    await inn.boris("/character move to:garret open_doors:true")
    await inn.gm("/fire tick")
    await inn.boris("click Move")
    await inn.boris("pick Wake")
    await inn.gm("/fire tick rounds:4 nonstop:true")
    recap = (await inn.gm("/fire end")).text
    assert "Guest 1: found and woken by Boris (rounds 0–1), walked out" in recap
    assert "Child 1 (nursery)" in recap


async def test_the_button_that_stands_out_says_whose_turn_it_is(inn):
    def standing_out():
        return [part["label"] for part in controls(inn.card().message.components) if part["style"] == 1]

    assert standing_out() == ["Move"]
    await inn.boris("click Done")
    assert standing_out() == ["Next round"]


async def test_a_stumble_says_how_little_of_the_way_it_is(game):
    await game.gm("/fire start")
    await game.gm("/fire set water:carried")
    await game.boris("/character join name:Boris hp:90 fortitude:-9 at:smoke")
    await game.gm("/fire tick")
    panel = (await game.boris("click Move")).text
    assert "Stumble: fetch water" in panel and "only 5 ft of" in panel and "fills your bucket" not in panel
