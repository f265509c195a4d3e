"""Stat blocks in a channel: saving them, the form that edits them, and their attacks."""

from tests.rosters import PARTY, filled, hit_points, stored

IMPS = "3 Imps: AC 7 [12], HD 1 (4hp), Att 1 × dart (1d4+1), THAC0 17 [+2], ML 7"


def figures_in(reply):
    form = filled(reply)
    return form["bonus"], form["damage"]


async def test_they_shoot_offers_their_own_attack_until_the_gm_gives_them_another(game):
    await game.gm(PARTY)
    card = await game.gm(f"/group save name:imps members:{IMPS}")
    assert "3 Imps AC 7 attack +2 1d4+1" in card.text
    assert figures_in(await game.gm("click They shoot")) == ("2", "1d4+1")
    await game.gm("form bonus:5 damage:1")
    assert figures_in(await game.gm("click They shoot")) == ("5", "1")

    await game.gm("/group save name:toads members:2 Toads: AC 7, HD 2, #AT 1, D 2-8")
    assert figures_in(await game.gm("click They shoot")) == ("", "2d4")


async def test_an_edited_attack_is_offered_in_place_of_earlier_figures(game):
    await game.gm(PARTY)
    await game.gm("/group save name:imps members:3 imps ac7 attack +2 1")
    await game.gm("click They shoot")
    await game.gm("form bonus:5")
    for attack, offered in ("+2 1", ("5", "1")), ("+3 1d2", ("3", "1d2")):
        await game.gm("/group edit name:imps")
        await game.gm(f"form members:4 imps ac7 attack {attack}")
        assert figures_in(await game.gm("click They shoot")) == offered
    await game.gm("form bonus:-1 damage:1")
    assert figures_in(await game.gm("click They shoot")) == ("-1", "1")


async def test_enemies_are_not_offered_the_figures_of_others(game):
    await game.gm(PARTY)
    await game.gm("/group save name:imps members:3 imps ac7 attack +2 1")
    await game.gm("click They shoot")
    await game.gm("form distance:30")
    await game.gm("/group save name:toads members:2 toads ac7")
    assert figures_in(await game.gm("click They shoot")) == ("", "")


async def test_shooters_with_different_attacks_are_offered_neither(game):
    await game.gm(PARTY)
    await game.gm(f"/group save name:mob members:{IMPS}; toad ac7 attack +1 1d6")
    assert figures_in(await game.gm("click They shoot")) == ("", "")


async def test_a_count_in_dice_is_rolled_when_saved_and_refused_in_a_shot(game):
    await game.gm("/group save name:pack members:2d4 wolves AC 7, HD 2+2")
    wolves = await hit_points(game, "pack")
    assert 2 <= len(wolves) <= 8 and all(4 <= hp <= 18 for hp in wolves)
    assert filled(await game.gm("/group edit name:pack"))["members"] == f"{len(wolves)} wolves AC 7 hp 2d8+2"
    await game.refuses(game.gm, "/groupshot group:1d6 bats ac:7", "rolled when a roster is saved")


async def test_the_form_takes_several_blocks_over_several_lines(game):
    await game.gm("/group save name:lair members:ogre")
    await game.gm("/group edit name:lair")
    blocks = f"Fen Cat\nSmall beast, unaligned\nArmor Class 12\nHit Points 9 (2d8)\nSpeed 40 ft.\n\n{IMPS}"
    await game.gm(f"form members:{blocks.replace(':', '')}")
    group = (await stored(game, "lair")).roster.group
    assert [(member.name, member.ac) for member in group] == [("Fen Cat", 7), ("Imps", 7)]
    assert await hit_points(game, "lair") == [9, 4, 4, 4]


async def test_one_word_for_two_allies_is_asked_about_in_a_shot_as_when_saved(game):
    for command in "/groupshot ac:7 group:", "/group save name:pals members:":
        await game.refuses(game.gm, f"{command}Boris, Anna allies", "an ally too")
