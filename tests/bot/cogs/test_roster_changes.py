"""Editing, healing and undoing: what is done, and what the card says was done."""

import pytest

from tests.rosters import PARTY, RAIDERS, filled, hit_points, stored


async def names_in(game, roster):
    return [member.name for member in (await stored(game, roster)).roster.group]


async def test_a_fighter_who_has_the_rosters_name_is_still_a_fighter_in_its_form(game):
    await game.gm("/group save name:ogre members:ogre ac5 hp19, 4 goblins ac6 hp3")
    await game.gm("/group hit name:ogre who:ogre damage:4")
    written = filled(await game.gm("/group edit name:ogre"))["members"]
    card = await game.gm(f"form members:{written.partition(',')[0]}")
    assert "Left the roster: goblin ×4" in card.content
    assert await hit_points(game, "ogre") == [15]
    await game.gm("/group edit name:ogre members:ogre, 2 wolves")
    assert await hit_points(game, "ogre") == [15, None, None]


async def test_fighters_stay_fighters_whatever_rosters_come_and_go(game):
    await game.gm("/group save name:camp members:troll ac4 hp30, hag, wraith, 2 imps")
    for name in "troll", "hag", "wraiths":
        await game.gm(f"/group save name:{name} members:3 rats")
    await game.gm("/group remove name:hag")
    await game.gm("/group edit name:camp members:troll AC 4 hp 30, hag, wraith")
    assert await names_in(game, "camp") == ["troll", "hag", "wraith"]
    card = await game.gm("/group edit name:camp members:troll, hag")
    assert "Now includes: troll" in card.content and "3 rats" in card.text


async def test_a_fighter_with_figures_is_no_removed_or_misspelt_roster(game):
    await game.gm(PARTY)
    for name in "ogre", "Марта":
        await game.gm(f"/group save name:{name} members:3 rats")
        await game.gm(f"/group remove name:{name}")
    for group in "8 orcs, ogre AC 5", "orc, Marty AC 5 ally", "orc, Marty ally", "orc, Марта AC 5 ally":
        assert f"group: {group}\n" in (await game.gm(f"/groupshot group:{group}")).text
    await game.refuses(game.gm, "/groupshot group:8 orcs, ogre", "was removed")
    await game.refuses(game.gm, "/groupshot group:8 orcs, Prty ally", "Did you mean")


@pytest.mark.parametrize(
    "step",
    [
        "/group edit name:party members:party, Dan ac7 hp9 ally",
        "/group edit name:party members:dan ally, party",
        "/group save name:twins members:party hp5, Dan ac7 hp5 ally",
    ],
)
async def test_a_fighter_cannot_be_typed_again_beside_a_roster_that_is_spelt_out(sides, step):
    await sides.refuses(sides.gm, step, "“Dan” is in the roster twice")


async def test_a_double_tap_on_undo_takes_back_one_change(game):
    await game.gm(PARTY)
    for _ in range(2):
        await game.gm("/group hit name:party who:Boris damage:3")
    assert "Undo" not in (await game.gm("click Undo")).buttons
    await game.refuses(game.gm, "click Undo", "undone already")
    assert (await hit_points(game, "party"))[0] == 11
    assert "Undo" in (await game.gm("/group show name:party")).buttons


async def test_healing_says_how_much_was_regained(game):
    await game.gm(PARTY)
    await game.gm("/group hit name:party who:Boris, Dan damage:11")
    some = await game.gm("/group hit name:party who:Dan heal:2")
    assert some.content == "🩹 **party**: 2 hp of healing — Dan (ally) is hurt"
    more = await game.gm("/group hit name:party who:Boris, Dan heal:50")
    assert more.content.endswith(
        "up to 50 hp — Boris (ally) is unhurt (+11 hp), Dan (ally) is unhurt (+7 hp)"
    )
    assert "Healing in **party**: up to **50** hp" in (await game.gm("/log")).files["log.md"].decode()


async def test_an_edit_says_when_wounds_are_lost_or_fell_someone(game):
    await game.gm(PARTY)
    await game.gm("/group hit name:party who:Boris, Anna damage:5")
    card = await game.gm("/group edit name:party members:Boris ac4 ally, Anna ac5 hp5 ally, Dan ac7 hp9 ally")
    assert card.content.splitlines()[1:] == [
        "New stats, with any wounds kept: Anna",
        "No hit points now, so only who is down is kept: Boris",
        "Down, since their wounds are now too many: Anna (ally)",
    ]
    assert (await game.gm("click Undo")).content.splitlines()[1:] == ["Back as they were: Boris, Anna"]
    assert await hit_points(game, "party") == [9, 6, 9]


async def test_a_smaller_count_loses_the_fallen_first_and_says_who_left(game):
    await game.gm(RAIDERS)
    await game.gm("/group hit name:raiders who:orc 2, 3 down:true")
    await game.gm("/group hit name:raiders who:orc 7 damage:1")
    card = await game.gm("/group edit name:raiders members:5 orcs ac6 hp5")
    assert card.content.splitlines()[1:] == [
        "Left the roster: orc #2–3, #8",
        "New numbers: orc 6 → orc 2, orc 7 → orc 3",
    ]
    assert await hit_points(game, "raiders") == [5, 5, 4, 5, 5]
    await game.gm("click Undo")
    assert await hit_points(game, "raiders") == [5, 0, 0, 5, 5, 5, 4, 5]


async def test_each_change_says_who_made_it(game):
    for step in (
        PARTY,
        "/group hit name:party who:Dan damage:1",
        "/group reset name:party",
        "click Undo",
        "/group edit name:party members:party, Ivan ally",
    ):
        assert "Changed by Player 2" in (await game.anna(step)).text, step
    assert "Changed by" not in (await game.anna("/group show name:party")).text
    assert "Changed by Player 1" in (await game.boris("/group remove name:party")).text


@pytest.mark.parametrize("command", ["/odds", "/groupshot", "/groupshot shots:3"])
async def test_a_public_card_keeps_a_rosters_hit_points_back(game, command):
    await game.gm("/group save name:lair members:troll ac4 hp777")
    for group in "lair", "lair, Boris ally":
        reply = await game.boris(f"{command} group:{group}")
        assert "777" not in reply.text + reply.files.get("volley.txt", b"").decode()
    assert "hp 777" in (await game.boris(f"{command} group:troll ac4 hp777")).text


async def test_a_slip_in_a_short_name_is_mended_with_the_wounds_kept(game):
    await game.gm("/group save name:band members:2 orks hp5")
    await game.gm("/group hit name:band who:ork 2 damage:3")
    await game.gm("/group edit name:band members:2 orcs hp5")
    assert await hit_points(game, "band") == [5, 2]


async def test_fighters_are_named_by_the_runs_that_a_card_prints(game):
    await game.gm(RAIDERS)
    await game.gm("/group hit name:raiders who:orc #1–2, 4, 7-8 damage:1")
    assert await hit_points(game, "raiders") == [4, 4, 5, 4, 5, 5, 4, 4]
    await game.refuses(game.gm, "/group hit name:raiders who:orc 1-999999999 damage:1", "25")


async def test_the_card_of_a_removed_roster_has_its_wounds(game):
    await game.gm(PARTY)
    await game.gm("/group hit name:party who:Boris damage:5")
    assert "9/14" in (await game.boris("/group remove name:party")).text


async def test_a_private_roster_says_that_it_does_not_hide_those_that_it_names(game):
    await game.gm(RAIDERS)
    await game.gm(PARTY)
    assert "not covered" in (await game.gm("/group save name:melee members:raiders, party private:True")).text


async def test_the_shoot_button_is_refused_to_a_shooter_who_is_down_and_remembers_them(game):
    await game.gm(RAIDERS)
    await game.gm(PARTY)
    await game.anna("/groupshot group:raiders by:Anna")
    await game.gm("/group hit name:party who:Anna down:True")
    card = await game.gm("/group show name:raiders")
    assert "who is down" in (await game.click(game.table.player(2), card, "Shoot")).text
    await game.gm("/group hit name:party who:Anna heal:3")
    assert "Anna" in (await game.click(game.table.player(2), card, "Shoot")).form["title"]
