"""One card a round, and whose turn it is."""

import json
from statistics import median

import pytest

from tests.driver import open_game

NAMES = ("Boris", "Mira", "Tom", "Olga")


@pytest.fixture
async def pair(game):
    """Two players and a bystander in a fire that will not go out."""
    await game.gm("/fire start at:C3:E5")
    await game.boris("/character join name:Boris at:hall hp:90")
    await game.anna("/character join name:Anna at:kitchen hp:90")
    await game.gm("/character join name:Cook at:pantry")
    return game


def cards(game):
    return [message for message in game.public_messages() if "fire.jpg" in message.files]


def lines(card):
    return sum(not line.lstrip().startswith("[") for line in card.text.splitlines())


async def test_twenty_rounds_by_buttons_alone_leave_21_cards_and_nothing_else(game):
    await game.gm("/fire start at:C3:E5")
    players = [game.player(number) for number in range(1, 5)]
    for player, name in zip(players, NAMES, strict=True):
        await player("click Join")
        await player(f"form name:{name} hp:300 fortitude:40 reflex:40")
    for round in range(20):
        thrower, walker, *idle = players[round % 4 :] + players[: round % 4]
        await thrower("click Douse")
        await thrower("pick blanket")
        await walker("click Move")
        await walker("pick Outside")
        for player in idle:
            await player("click Done")
        card = game.card()
        assert "a blanket" in card.text and card.text.count("✅") >= 2
        await game.gm("click Next round")
    posted = game.public_messages()
    assert [card.content.split()[2] for card in posted] == [str(round) for round in range(21)]
    assert [bool(card.buttons) for card in posted] == [False] * 20 + [True]
    assert max(map(lines, posted)) <= 12 and median(map(lines, posted)) >= 7


async def test_a_slash_action_adds_one_short_line_and_edits_the_card(pair):
    reply = await pair.boris("/character move to:snug")
    assert reply.content.startswith("⏳ **Boris** · snug · 90/90 hp") and " · moves " in reply.content
    assert not (reply.private or reply.files or reply.message.embeds or "\n" in reply.content)
    assert len(cards(pair)) == 1 and "Boris 90/90 · snug" in pair.card().text
    assert (
        "~~Boris: moves" in (await pair.gm("/fire undo")).content and "Boris 90/90 · hall" in pair.card().text
    )


async def test_a_buried_or_deleted_card_is_posted_afresh(pair):
    pair.clock.now += 15 * 60 + 1
    await pair.boris("click Done")
    old, fresh = cards(pair)
    assert not old.buttons and "⏳ Boris" in old.text and "✅ Boris" in fresh.text
    await pair.table.env.bot.get_channel(pair.table.channel.id).get_partial_message(fresh.message.id).delete()
    await pair.anna("/character done")
    assert len(cards(pair)) == 2 and pair.card().text.count("✅") == 2


async def test_marks_follow_the_turn_and_bystanders_have_none(pair):
    assert all(line in pair.card().text for line in ("⏳ Boris", "⏳ Anna", "│ Cook"))
    await pair.boris("click Douse")
    await pair.boris("pick bucket")
    await pair.gm("/character edit name:Anna damage:95")
    assert pair.card().text.count("✅") == 1 and "🩸 Anna" in pair.card().text
    assert "Done" not in pair.card().buttons


async def test_one_showing_of_a_menu_acts_once(pair):
    menu = await pair.boris("click Douse")
    custom_id = f"do:{(await pair.fire()).id}:{(await pair.fire()).version}:1"
    pair.table.amend = lambda payload: payload["data"].update(custom_id=custom_id, values=["bucket"])
    await pair.boris("pick bucket")
    await pair.refuses(pair.boris, "pick Outside", "already used")
    assert menu.private and (await pair.fire()).summary.gallons == 3


async def test_a_shut_door_is_offered_in_one_tap(pair):
    await pair.refuses(pair.anna, "/character move to:pantry", "K5|K6")
    await pair.anna("click Open it and go")
    assert "Anna 90/90 · pantry" in pair.card().text


async def test_live_pings_nobody_and_post_pings_players_then_the_gm(pair):
    gm, boris, anna = pair.table.gm.id, *(pair.table.player(n).id for n in (1, 2))
    await pair.gm("/fire tick")
    await pair.refuses(pair.boris, "/fire set pace:post", "GM")
    await pair.gm("/fire set pace:post")
    assert pair.pings() == []
    await pair.gm("/fire tick")
    await pair.boris("click Done")
    assert sorted(pair.pings()) == sorted([boris, anna])
    await pair.anna("click Done")
    await pair.anna("/character move to:outside")
    assert pair.pings()[2:] == [gm] and (await pair.fire()).scene.state.round == 2


async def test_auto_plays_on_a_players_last_step_and_on_nothing_else(pair):
    async def round():
        return (await pair.fire()).scene.state.round

    await pair.gm("/fire set pace:auto")
    await pair.boris("click Done")
    await pair.gm("/character done name:Anna")
    assert await round() == 0
    await pair.gm("/fire undo")
    await pair.anna("click Done")
    closed, opened = cards(pair)
    assert (
        await round() == 1
        and closed.text.count("✅") == 2
        and not closed.buttons
        and "Round 1" in opened.text
    )
    await pair.gm("/fire undo")
    await pair.anna("/character move to:outside")
    assert await round() == 0
    assert "plays on" in (await pair.gm("/log")).files["log.md"].decode()


async def test_under_auto_the_gm_is_pinged_once_when_nobody_can_act(pair):
    await pair.gm("/fire set pace:auto")
    await pair.gm("/character edit name:Boris damage:95")
    await pair.anna("/character edit damage:95")
    await pair.gm("/fire tick")
    assert pair.pings() == [pair.table.gm.id] and (await pair.fire()).scene.state.round == 2


async def test_an_export_cannot_have_anyone_pinged(pair, tmp_path):
    await pair.gm("/fire set pace:post strict:true")
    (content,) = (await pair.gm("/fire export")).files.values()
    assert len(json.loads(content)["players"]) == 3
    (tmp_path / "fire.json").write_bytes(content)
    await pair.gm("/fire end")
    await pair.gm(f"/fire start map:{tmp_path / 'fire.json'}")
    await pair.gm("/fire tick")
    assert pair.pings() == [] and "by post · strict turns" in (await pair.gm("/fire status")).text


async def test_the_gm_is_named_in_status_refusals_and_the_log(pair):
    await pair.gm("/fire gm member:2")
    await pair.refuses(pair.boris, "/fire tick", "Player 2")
    assert "The GM is Player 2" in (await pair.boris("/fire status")).text
    assert "The GM: Player 2" in (await pair.boris("/log")).files["log.md"].decode()


async def test_a_lamp_that_lights_nothing_gets_no_recap(game):
    await game.gm("/fire start material:stone source:object at:C3")
    await game.gm("/fire tick rounds:50")
    assert [message.content[0] for message in game.public_messages()] == ["🔥", "💧"]


async def test_the_hint_of_an_unlit_map_works(game):
    await game.gm("/fire start scene:custom")
    hint = (await game.gm("form map:ss\\nss")).markdown.split("`")[1]
    assert not (await game.gm(hint)).refused and (await game.fire()).scene.state.burning


@pytest.mark.parametrize(
    ("language", "done", "since", "strict"),
    [("en", "Done", "SINCE YOU LAST ACTED", "Strict"), ("ru", "Готово", "ПОСЛЕ ВАШЕГО ХОДА", "трог")],
)
async def test_turns_in_both_languages(sqlite_url, language, done, since, strict):
    async with open_game(sqlite_url, language) as game:
        await game.gm("/fire start at:C3:E5")
        await game.boris("/character join name:Boris at:fire hp:900 fortitude:40")
        assert strict in (await game.gm("/fire set strict:true pace:post")).text
        await game.boris("/fire douse with:water")
        await game.refuses(game.boris, "/fire douse with:water", "Boris")
        await game.boris(f"click {done}")
        assert since not in (await game.boris("/fire status")).text
        await game.gm("/fire tick rounds:3 nonstop:true")
        assert "Boris: " in (await game.boris("/fire status")).text.partition(since)[2]
        assert since not in (await game.anna("/fire status")).text
