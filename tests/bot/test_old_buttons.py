"""Every id that version 1 posted still does what it did. Only the stored game is looked at, not the answer's words."""

import json
import re

import pytest

from bot.store.formats import record_format
from tests.released import POSTED, RECORD, SECOND, V1, control, controls, open_released, press, submit

BORIS, ANNA, CLARA = 1, 2, 3
THIS_ROUND = ("start of the round", "latest")
MAP = "#####\n#...#\n#...#\n#####"


@pytest.fixture
async def old(tmp_path):
    async with open_released(SECOND, tmp_path) as game:
        yield game


async def entries(game, reader="gm"):
    return (await game.store.journal.page(game.table.channel.id, game.users[reader].id, 1))[0]


async def stored(game):
    return await game.fire(), await entries(game)


def record(entry):
    return json.loads(record_format(entry.kind).json(entry.record))


async def did(game, kind):
    """The events of one kind in the latest step."""
    return [event for event in record((await entries(game))[-1]) if event["event"] == kind]


def offered(reply):
    return [(message, part) for message in reply.messages for part in controls(message.components)]


async def pick_first(game, user, reply):
    """The first of the likeliest things, on the panel that today's version answers with."""
    message, button = next(pair for pair in offered(reply) if pair[1]["custom_id"].startswith("offer:"))
    return game.checked(await game.users[user].click(message, custom_id=button["custom_id"]))


async def fill_in(game, user, reply, answer):
    """The first field of the form that today's version answers with."""
    field = reply.form["components"][0]["component"]["custom_id"]
    return game.checked(await game.users[user].submit_modal(reply.result, {field: answer}))


def values(label, route):
    return [option["value"] for option in control(POSTED[label], route)["options"]]


def test_the_record_holds_every_released_route():
    ids = [
        part["custom_id"]
        for post in POSTED.values()
        for part in ([post["form"]] if "form" in post else controls(post["components"]))
    ]
    assert {it.split(":")[0] for it in ids} == set(json.loads((V1 / "commands.json").read_bytes())["routes"])


@pytest.mark.parametrize("card", THIS_ROUND)
async def test_next_round(old, card):
    await press(old, POSTED[card], "next", user="gm")
    assert (await old.fire()).scene.state.round == 2


@pytest.mark.parametrize("card", THIS_ROUND)
async def test_a_minute(old, card):
    """With nobody there to stop it early."""
    for name in ("Boris", "Anna", "Clara"):
        await old.gm(f"/character leave name:{name}")
    await press(old, POSTED[card], "minute", user="gm")
    assert (await old.fire()).scene.state.round == 11


async def test_undo_takes_back_only_the_step_that_it_was_posted_for(old):
    before = await stored(old)
    await press(old, POSTED["start of the round"], "undo")
    assert await stored(old) == before
    await press(old, POSTED["latest"], "undo", user="gm")
    assert ((await old.character("Clara")).at, (await old.fire()).scene.state.round) == ("F4", 1)


@pytest.mark.parametrize("card", THIS_ROUND)
async def test_the_players_buttons_lead_to_their_actions(old, card):
    for route, event in [("douse", "doused"), ("extinguish", "saved"), ("move", "moved")]:
        await pick_first(old, "boris", await press(old, POSTED[card], route, user="boris"))
        assert (await did(old, event))[0]["who"] == "Boris"
    await fill_in(old, "boris", await press(old, POSTED[card], "join", user="boris"), "Dmitri")
    assert (await did(old, "joined"))[0]["who"] == "Dmitri"


async def test_the_buttons_of_an_earlier_round_or_fire_change_nothing(old):
    before = await stored(old)
    cards = [post for post in RECORD["posted"] if not post["label"] and post["components"]]
    for card in cards:
        for button in controls(card["components"]):
            reply = await press(old, card, button["custom_id"], user="gm")
            assert not any(
                "options" in part and part["custom_id"].startswith("do:") for _, part in offered(reply)
            )
    assert len(cards) > 5 and await stored(old) == before


async def test_the_join_form(old):
    answers = {"name": "Dmitri", "hp": "21", "ac": "17", "reflex": "3", "fortitude": "5"}
    await submit(old, POSTED["join form"], POSTED["latest"], **answers)
    dmitri = await old.character("Dmitri")
    assert (dmitri.sheet.hp, dmitri.sheet.ac, dmitri.sheet.reflex, dmitri.sheet.fortitude) == (21, 17, 3, 5)
    assert (await old.fire()).players[dmitri.id] == old.users["boris"].id


@pytest.mark.parametrize("place", ["outside", "inside", "smoke", "near", "fire", "water"])
async def test_the_move_menus_places_are_the_commands(old, place):
    start = "H3" if place == "fire" else "C4"
    await old.gm(f"/character edit name:Boris at:{start}")
    await press(old, POSTED["move menu"], "do", f"go:{place}")
    picked = (await old.character("Boris")).at
    await old.gm("/fire undo")
    await old.boris(f"/character move to:{place} open_doors:true")
    assert (await old.character("Boris")).at == picked != start


@pytest.mark.parametrize(
    ("value", "squares"),
    [
        ("room:C2", "[B-I][2-8]"),
        ("room:J2", "[J-M][2-5]"),
        ("room:J6", "[J-M][67]"),
        ("room:J8", "[J-M](8|9|10)"),
        ("room:B9", "[B-E](9|10)"),
        ("room:F9", "[F-I](9|10)"),
        (f"meet:{ANNA}", "[J-L][2-4]"),
        (f"meet:{CLARA}", "[E-G][4-6]"),
    ],
)
async def test_the_move_menus_rooms_and_friends(old, value, squares):
    await press(old, POSTED["move menu"], "do", value)
    at = (await old.character("Boris")).at
    assert at != "D4" and re.fullmatch(squares, at)


async def test_carrying_someone_out(old):
    await press(old, POSTED["move menu"], "do", f"carry:{ANNA}")
    assert (await old.character("Boris")).at == (await old.character("Anna")).at == "outside"


async def test_the_move_menus_door(old):
    await press(old, POSTED["move menu"], "do", "door:C8|C9")
    assert [(it["who"], it["at"], it["opened"]) for it in await did(old, "door_moved")] == [
        ("Boris", "C8|C9", False)
    ]


async def test_the_button_for_a_square(old):
    await fill_in(old, "boris", await press(old, POSTED["move menu"], "square"), "G7")
    assert (await old.character("Boris")).at == "G7"


async def test_the_form_for_a_square(old):
    await submit(old, POSTED["square form"], POSTED["move menu"], to="G7")
    assert (await old.character("Boris")).at == "G7"


async def test_rolling_on_the_ground(old):
    await press(old, POSTED["extinguish menu"], "do", "extinguish:roll")
    save, *_ = await did(old, "saved")
    assert (save["who"], save["against"]) == ("Boris", "rolling")


async def test_jumping_into_water(old):
    await press(old, POSTED["extinguish menu"], "do", "extinguish:water")
    boris = await old.character("Boris")
    assert not boris.alight and boris.at in ("L11", "M11", "L12", "M12")


@pytest.mark.parametrize(("menu", "who"), [("douse menu", "Clara"), ("douse menu of the gm", "")])
@pytest.mark.parametrize(
    ("value", "thrown"), [("bucket", ("water", 3)), ("gallon", ("water", 1)), ("blanket", ("blanket", 1))]
)
async def test_dousing(old, menu, who, value, thrown):
    await press(old, POSTED[menu], "do", value)
    assert [(it["who"], it["agent"], it["count"]) for it in await did(old, "doused")] == [(who, *thrown)]


@pytest.mark.parametrize(
    ("menu", "value", "lines"),
    [("douse menu", "line", {None, CLARA}), ("douse menu of the gm", "stop", set())],
)
async def test_bucket_lines(old, menu, value, lines):
    await press(old, POSTED[menu], "do", value)
    assert {line.by for line in (await old.fire()).scene.state.bucket_lines} == lines


@pytest.mark.parametrize("menu", ["douse menu", "douse menu of the gm"])
async def test_beating_out_a_friends_flames(old, menu):
    await press(old, POSTED[menu], "do", f"beat:{BORIS}")
    save, *_ = await did(old, "saved")
    assert (save["who"], save["against"]) == ("Boris", "helped")


@pytest.mark.parametrize(
    ("menu", "value", "event", "who"),
    [
        ("whose move", CLARA, "helped", "Clara"),
        ("whose douse", CLARA, "helped", "Clara"),
        ("whose douse for the gm", 0, "helped", ""),
        ("whose douse for the gm", BORIS, "doused", "Boris"),
        ("whose douse for the gm", CLARA, "helped", "Clara"),
    ],
)
async def test_choosing_who_acts(old, menu, value, event, who):
    await pick_first(old, POSTED[menu]["user"], await press(old, POSTED[menu], "who", str(value)))
    assert (await did(old, event))[0]["who"] == who


async def test_choosing_someone_who_is_dying_changes_nothing(old):
    before = await stored(old)
    for menu in ("whose move", "whose douse", "whose douse for the gm"):
        await press(old, POSTED[menu], "who", str(ANNA))
    assert await stored(old) == before


async def test_the_form_for_a_map_in_another_channel(old):
    await submit(old, POSTED["map form for elsewhere"], map=MAP, at="C2", name="Hut")
    fire = await old.fire(old.channels["side"])
    assert (fire.name, fire.scene.state.collapse, len(fire.scene.state.burning)) == ("Hut", "beams", 0)
    assert fire.scene.building.tiles["B2"].material == "straw"
    (start,), _ = await old.store.journal.page(fire.channel_id, fire.gm_id, 1)
    assert [(it["at"], it["object"]) for it in record(start) if it["event"] == "object_caught"] == [
        ("C2", "lamp"),
        ("C2", "spill"),
    ]


async def test_the_form_for_a_map_with_no_options(old):
    await submit(old, POSTED["map form"], map=MAP, at="C2", name="Hut")
    fire = await old.fire(old.channels["side"])
    assert (fire.name, fire.scene.state.collapse, list(fire.scene.state.burning)) == ("Hut", "on", ["C2"])


async def test_the_roster_form(old):
    await submit(old, POSTED["roster form"], members="7 kobolds")
    await old.gm('/groupshot group:"act 2: gate"')
    assert [(it["count"], it["name"]) for it in record((await entries(old))[-1])["shot"]["group"]] == [
        (7, "kobolds")
    ]


@pytest.mark.parametrize(("card", "position"), [("shot", 0), ("secret volley", 1), ("stray", 2)])
async def test_shoot_again(old, card, position):
    user = POSTED[card]["user"]
    before = await entries(old, "boris")
    await press(old, POSTED[card], "again")
    *earlier, again = await entries(old, "boris")
    first, second = record(before[position]), record(again)
    assert earlier == before and (again.secret, again.user_id) == (
        card == "secret volley",
        old.users[user].id,
    )
    assert len(second["results"]) == len(first["results"])
    assert (second["results"][0]["course"] == "loosed") == (card == "stray")
    assert all(second["shot"][key] == first["shot"][key] for key in ("feet", "bonus", "ac", "damage"))
    assert [it["name"] for it in second["shot"]["group"]] == [it["name"] for it in first["shot"]["group"]]


@pytest.mark.parametrize(("card", "kind"), [("secret volley", "shot"), ("secret roll", "roll")])
async def test_reveal(old, card, kind):
    before = await entries(old, "anna")
    await press(old, POSTED[card], "reveal")
    shown = [(it.kind, it.user_id) for it in await entries(old, "anna") if it not in before]
    assert shown == [(kind, old.users[POSTED[card]["user"]].id)]


async def test_the_recap_is_drawn_and_the_live_fire_left_alone(old):
    before = await stored(old)
    assert "recap.gif" in (await press(old, POSTED["recap"], "recap")).files
    assert await stored(old) == before


async def test_each_topic_of_help_is_the_commands(old):
    for topic in values("help", "help"):
        picked = await press(old, POSTED["help"], "help", topic)
        assert picked.markdown == (await old.boris(f"/help topic:{topic}")).markdown


async def test_forget_me(old):
    gm = old.users["gm"].id
    await press(old, POSTED["forget"], "forget:me")
    users = {entry.user_id for entry in await entries(old)}
    assert (await old.fire()).gm_id is None and gm not in users and old.users["anna"].id in users


async def test_forget_the_server(old):
    await press(old, POSTED["forget"], "forget:server")
    assert await stored(old) == (None, [])


async def test_an_old_fire_gets_a_card_on_which_only_players_are_waited_for(old):
    await press(old, POSTED["douse menu"], "do", "gallon")
    fire = await old.fire()
    assert "gal of water" in old.card().text and fire.gm_name
    assert [it.bystander for it in fire.scene.state.characters] == [
        fire.players[it.id] == fire.gm_id for it in fire.scene.state.characters
    ]
