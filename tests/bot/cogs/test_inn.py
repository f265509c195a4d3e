"""An evening at the peopled inn, as its players and its GM see it."""

import re

import pytest


@pytest.fixture
async def inn(game):
    await game.gm("/fire start scene:inn people:true")
    await game.boris("/character join name:Boris hp:40 fortitude:30 at:landing")
    return game


async def test_those_just_found_get_the_buttons_and_a_long_carry_says_so(inn):
    await inn.boris("/character move to:garret open_doors:true")
    await inn.boris("click Move")
    panel = await inn.boris("pick To the nursery")
    assert panel.buttons[:3] == [
        "Carry Child 1 outside",
        "Carry Child 2 outside",
        "Into the water with Child 1",
    ]
    assert re.search(r"Carry Guest 1 outside \(\d+ ft · 📝 over a round's move\)", panel.text)


async def test_the_pond_wakes_a_sleeper(inn):
    await inn.boris("/character move to:garret open_doors:true")
    await inn.boris("click Move")
    await inn.boris("pick Into the water with Guest 1")
    assert not (await inn.character("Guest 1")).asleep


async def test_the_dying_are_neither_left_nor_safe_in_the_pond(inn):
    await inn.gm("/character edit name:Innkeeper damage:8")
    await inn.boris("/character move to:water carry:Innkeeper open_doors:true")
    await inn.boris("/character move to:outside")
    assert (await inn.character("Innkeeper")).at == "outside"
    await inn.gm("/character edit name:Innkeeper at:water")
    assert "0 of 10 saved" in (await inn.gm("/fire end")).shown


async def test_a_usual_round_with_four_players_fits_in_twelve_lines(game):
    await game.gm("/fire start scene:inn people:true")
    for number, room in enumerate(["garret", "nursery", "dormitory", "pantry"], 1):
        await game.player(number)(f"/character join name:Hero{'abcd'[number - 1]} hp:20 at:outside")
        await game.player(number)(f"/character move to:{room} open_doors:true")
    for _ in range(3):
        await game.gm("click Next round")
        lines = game.card().markdown.strip().splitlines()
        assert len(lines) <= 12 and any(line.startswith("👥") for line in lines), lines


@pytest.mark.parametrize("roof", ["F4 on the roof", "F4 на крыше"])
async def test_the_roof_is_called_the_roof_and_read_back(inn, roof):
    shown = [(await inn.gm(step)).shown for step in (f"/fire shoot at:{roof} flaming:true", "click Dice")]
    shown += [(await inn.gm(f"/fire shoot at:{roof} by:Boris")).text, (await inn.gm("/fire undo")).text]
    shown.append((await inn.gm("/log")).files["log.md"].decode())
    assert all("F4 on the roof" in text and "floor 2" not in text for text in shown), shown


async def test_the_gm_alone_is_told_when_a_hidden_one_drops(inn):
    assert "Only you" not in (await inn.gm("click Next round")).shown
    await inn.gm("/fire edit at:C6 to:light it")
    reply = await inn.gm("/fire tick rounds:9 nonstop:true")
    (note,) = [it.content for it in reply.messages if it.ephemeral]
    assert "**Cook** · pantry, C6 · **dead**" in note
    assert not any("Cook" in it.text for it in inn.public_messages())
    assert "Cook" not in (await inn.gm("/fire tick")).shown


async def test_status_and_forecast_place_the_hidden_alike(inn):
    for command in "/fire status", "/fire forecast rounds:1":
        text = (await inn.gm(command)).text
        assert "Guest 5 · dormitory (upstairs), H6" in text and "in the order found" in text


async def test_a_blast_or_a_shot_that_cannot_do_what_was_meant_says_what_can(inn):
    await inn.refuses(inn.gm, "/fire blast with:fireball at:outside", "beyond the edge of the map")
    await inn.refuses(inn.gm, "/fire blast with:fireball at:thatch", "upstairs, roof")
    assert "to shoot at people, name one" in (await inn.gm("/fire shoot at:landing shots:3")).text


async def test_doors_arrows_the_dying_and_what_still_burns_are_told_plainly(inn):
    await inn.boris("/character move to:garret open_doors:true")
    await inn.gm("/fire door at:C3|C4 upstairs")
    assert "opens 2 doors" in (await inn.boris("/character move to:red room open_doors:true")).text
    assert "(AC 10, or 9 descending)" in (await inn.gm("/fire shoot at:Boris shots:3 bonus:9")).text
    await inn.gm(f"/character edit name:Boris damage:{(await inn.character('Boris')).hp + 1}")
    assert "🩸 Boris" in inn.card().text and "✅" not in inn.card().text
    assert "with 0 squares lost · 7 still burning" in (await inn.gm("/fire end")).shown
