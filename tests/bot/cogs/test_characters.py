"""Playing in a fire."""

import pytest

from bot.store.formats import EVENTS
from rules.fire.model import events as ev
from rules.fire.model.grid import feet, steps_between
from tests.driver import open_game
from tests.rules.fire.scenes import only


@pytest.fixture
async def tavern(game):
    await game.gm("/fire start")
    await game.boris("/character join name:Boris at:G8 hp:60")
    return game


async def test_a_name_is_enough_and_the_defaults_are_shown(game):
    await game.gm("/fire start")
    reply = await game.boris("/character join name:Boris")
    assert (
        "10 hp · AC 10 · Reflex +0 · Fortitude +0 · no armour" in reply.text and "in smoke" not in reply.text
    )


async def test_nobody_joins_on_top_of_the_lamp(game):
    await game.gm("/fire start source:object at:D4")
    await game.boris("/character join name:Boris")
    assert feet(steps_between((await game.character("Boris")).at, "D4")) > 15


async def test_figures_are_remembered_for_the_next_fire_and_fill_the_form(game_on_each_database):
    game = game_on_each_database
    await game.gm("/fire start")
    await game.boris("/character join name:Boris hp:24 gear:bow")
    await game.gm("/character edit name:Boris reflex:3 damage:5")
    await game.gm("/fire end")
    await game.gm("/fire start")
    await game.boris("click Join")
    assert (
        "24 hp · AC 15 · Reflex +3 · Fortitude +0 · no armour · bow (5 hp)"
        in (await game.boris("form ac:15")).text
    )
    assert (await game.character("Boris")).hp == 24


async def test_a_round_can_be_played_with_buttons_alone(tavern):
    for button, option, words in [
        ("Douse", "Walk up, use a blanket", "with a blanket: 1d6"),
        ("Douse", "Start a bucket line", "keeps it up every round"),
        ("Douse", "Stop the bucket line", "stops the bucket line"),
        ("Move", "To the pantry", "opens the door"),
        ("Move", "Shut the nearest door", "shuts the door"),
        ("Move", "Outside", "Boris · outside"),
    ]:
        assert (await tavern.boris(f"click {button}")).private
        reply = await tavern.boris(f"pick {option}")
        assert reply.private and words in reply.text
    await tavern.boris("click Move")
    await tavern.boris("click To a square…")
    assert "Boris · hall" in (await tavern.boris("form to:с9")).text


async def test_a_route_across_a_big_map_is_found_by_the_worker(game):
    await game.gm("/fire start size:100x100 at:AX50")
    await game.boris("/character join name:Boris at:A1")
    assert "over 60 ft" in (await game.boris("/character move to:CV100")).text
    assert (await game.character("Boris")).at == "CV100"
    await game.refuses(game.gm, "/fire edit to:oil at:" + "A1:CV100, " * 31, "30 areas")


async def test_someone_with_two_characters_is_asked_which(tavern):
    await tavern.boris("/character join name:Dog")
    await tavern.refuses(tavern.boris, "/character move to:hall", "Boris, Dog")
    await tavern.boris("click Move")
    await tavern.boris("pick Dog")
    assert "Dog · outside" in (await tavern.boris("pick Outside")).text


async def test_what_a_player_may_not_do(tavern):
    await tavern.anna("/character join name:Anna at:G7")
    for step, *words in [
        ("/character move to:Z50", "Z50", "off the map"),
        ("/character move to:B2", "solid wall"),
        ("/character move to:pantry", "K5|K6", "shut"),
        ("/character move to:attic", "attic", "outside"),
        ("/character move to:hall name:Anna", "someone else's"),
        ("/character move to:hall carry:Anna", "can still walk"),
        ("/character edit name:Anna damage:5", "someone else's"),
        ("/character edit at:outside", "Only the GM"),
        ("/character leave name:Anna", "someone else's"),
        ("/character join name:ANNA", "already"),
        ("/character join name:Outside", "a place"),
        ("/character join name:Ivan hp:0", "hp", "1 to 9,999"),
        ("/character extinguish", "not alight"),
        ("/fire douse with:water by:Anna", "someone else's"),
        ("/fire douse with:water amount:11", "GM"),
        ("/fire douse with:quench", "GM"),
        ("/fire douse with:cold", "2d6"),
    ]:
        await tavern.refuses(tavern.boris, step, *words)
    await tavern.refuses(tavern.newcomer("Onlooker"), "/fire douse with:water", "Join")


async def test_a_players_button_from_an_earlier_round_changes_nothing(tavern):
    await tavern.boris("click Move")
    await tavern.gm("/fire tick")
    await tavern.refuses(tavern.boris, "pick Outside", "earlier round")


async def test_the_unconscious_are_carried_or_moved_by_the_gm(tavern):
    await tavern.boris("/character edit damage:62")
    await tavern.refuses(tavern.boris, "/character move to:hall", "dying")
    assert not (await tavern.gm("/character move to:G7 name:Boris")).refused
    await tavern.anna("/character join name:Anna at:outside")
    await tavern.anna("click Move")
    assert "carried by Anna" in (await tavern.anna("pick Carry Boris outside")).text
    assert (await tavern.character("Boris")).at == "outside"


async def test_leaving_and_undoing_it_keeps_the_player(tavern):
    assert "leaves the scene" in (await tavern.boris("/character leave")).text
    await tavern.anna("/character join name:Boris")
    await tavern.gm("/fire undo")
    await tavern.gm("/fire undo")
    await tavern.refuses(tavern.anna, "/character move to:hall name:Boris", "someone else's")
    assert not (await tavern.boris("/character move to:hall")).refused


async def test_places_doors_and_names_are_offered(tavern):
    async def offers(command, option, typed):
        choices = await tavern.table.players[0].autocomplete(tavern.table.channel, command, option, typed)
        return [choice["value"] for choice in choices]

    assert await offers("character move", "to", "kit") == ["kitchen", "kit"]
    assert await offers("character move", "carry", "") == ["Boris"]
    assert (await offers("fire door", "at", "pantry"))[0] == "K5|K6"


HOSTILE = "@everyone **x** [a](http://b.c) <@1>"


async def test_users_text_stays_text_everywhere(game):
    mallory = game.newcomer("**m** @here")
    steps = [
        f'/groupshot group:"{HOSTILE} ally" roll:9',
        f'/groupshot group:"{HOSTILE} x3" shots:30 bonus:9 ac:9',
        f'/odds group:"orc, {HOSTILE} ally"',
        f'/roll dice:d6 label:"{HOSTILE}"',
        f'/roll dice:"{HOSTILE}"',
        f'/group save name:"{HOSTILE}" members:"{HOSTILE}"',
        "/group list",
        f'/fire start name:"{HOSTILE}"',
        f'/character join name:"{HOSTILE}" at:fire gear:"{HOSTILE}" reflex:-20',
        "/fire douse with:water amount:1 repeat:true by:" + f'"{HOSTILE}"',
        *(
            "/fire tick rounds:3",
            "/fire status",
            "/fire forecast",
            "/fire start",
            "/fire export",
            "/fire end",
        ),
    ]
    texts = [(await mallory(step)).markdown for step in steps] + [
        (await mallory("/log")).files["log.md"].decode()
    ]
    for step, text in zip(steps, texts, strict=False):
        assert "@\u200b" in text and text.startswith("⚠️") == step.endswith(("start", f'dice:"{HOSTILE}"')), (
            step
        )
    for live in ("@everyone", "@here", "**x**", "**m**", "[a](", "http://", "<@1>"):
        assert live not in "\n".join(texts)
    assert game.table.env.bot.allowed_mentions.to_dict() == {"parse": []}


async def test_a_whole_evening(sqlite_url):
    async with open_game(sqlite_url, seed=1) as game:
        gm, boris, anna, ivan = game.gm, game.boris, game.anna, game.newcomer("Player 3")
        assert "one object is burning" in (await gm("/fire start source:object at:C3")).content
        await gm("/character join name:Innkeeper at:E3 hp:4 fortitude:-20 resistance:99")
        await boris("/character join name:Boris at:hall hp:90 fortitude:30 gear:cloak")
        await anna("/character join name:Anna at:kitchen hp:90 fortitude:30 reflex:-10")
        await ivan("click Join")
        await ivan("form name:Ivan hp:90 fortitude:30")
        await ivan("/character move to:outside")

        # The innkeeper goes down in the smoke, and Boris fetches him out.
        while (await game.character("Innkeeper")).conscious:
            await gm("click Next round")
        rescue = (await boris("/character move to:outside carry:Innkeeper")).text
        assert "carried by Boris" in rescue and "chokes" in rescue
        assert "smoke:" not in (await gm("click Next round")).text

        # Anna stands in the flames, catches fire, fails to roll it out, and runs for the pond.
        await anna("/character move to:fire")
        if not (await game.character("Anna")).alight:
            assert "Anna catches fire" in (await gm("click +1 minute")).text
        assert "✗" in (await anna("/character extinguish roll:2")).text
        await anna("click Put myself out")
        assert "no longer alight" in (await anna("pick Jump")).text
        await anna("/character move to:outside")

        # Ivan's bucket line goes on through a restart, and is not enough.
        await gm("/fire edit at:C5:G6 to:fire")
        await ivan("/fire douse with:water amount:1 repeat:true")
        await game.restart()
        assert "throws 1 gal of water" in (await gm("click Next round")).text
        await ivan("/fire douse with:water repeat:false")
        fell = await gm("/fire tick rounds:300")
        assert "a ceiling falls" in fell.content and (await game.fire()).scene.state.round >= 100

        story = (await game.newcomer("Latecomer")("/fire status")).text
        assert all(
            words in story for words in ("It began at C3", "Ceilings fell", "passed out", "caught fire")
        )
        assert "Water thrown: 2 gal" in (await gm("/fire end")).text


async def test_fifty_characters_in_a_colossal_fire_for_200_rounds_fit_one_russian_card(sqlite_url):
    async with open_game(sqlite_url, "ru") as game:
        await game.gm("/fire start size:20x20 material:timber at:A1:H8")
        for n in range(50):
            await game.gm(
                f"/character join name:{'Щ_' * 19}{n:02} at:near hp:{9999 if n % 2 else 30} gear:плащ, лук armor:metal"
            )
        await game.refuses(game.gm, "/character join name:Лишний", "50")
        reply = await game.gm("/fire tick rounds:200 nonstop:true")
        assert reply.content.startswith("🔥 Раунд 200 · Колоссальный пожар")
        for words in ("Рухнули потолки", "гибель (раунд", "👥 в беде 25 · 💀 25", "…и ещё"):
            assert words in reply.text, reply.text
        reply = await game.gm("/fire status")
        assert "без признаков жизни: 25" in reply.text
        assert reply.files["characters.txt"].decode().count("хиты") >= 25
        for step in ("/fire tick", "/fire status", "click Идти", "/fire end"):
            assert not (await game.gm(step)).refused


async def test_an_undone_action_rolls_the_same_dice_whatever_is_done_in_between(tavern):
    async def thrown():
        await tavern.boris("/fire douse with:water amount:4")
        events = EVENTS.unpack((await tavern.store.journal.steps_of((await tavern.fire()).id))[-1])
        return only(ev.Doused, events)[0].roll.faces

    await tavern.gm("/fire edit at:B5:F7 to:fire")
    first = await thrown()
    await tavern.gm("/fire undo")
    await tavern.restart()
    await tavern.gm("/fire edit at:G3 to:fire")
    await tavern.boris("/character move to:H7")
    assert await thrown() == first
    assert await thrown() != first


async def test_a_name_that_is_a_place_is_refused(tavern):
    for name in ("C4", "kitchen", "кухня"):
        await tavern.refuses(tavern.anna, f"/character join name:{name}", "a place")
