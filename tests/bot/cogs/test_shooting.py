import re

import pytest

from tests.driver import open_game

MELEE = "orc ac6, Boris ac4 ally"


async def test_a_group_alone_gives_a_useful_answer(game):
    reply = await game.boris("/groupshot group:5 roll:16")
    assert reply.content.startswith("🎯") and "at AC 4 or worse" in reply.content
    assert "strays on 5…9 (10 − 5 = 5)" in reply.text and "entered by hand" in reply.text
    assert (reply.private, list(reply.files)) == (False, ["shot.jpg"])


@pytest.mark.parametrize(
    ("roll", "verdict"), [(17, "🎯"), (16, "🛡️"), (12, "🛡️"), (11, "↪️"), (7, "↪️"), (6, "💨")]
)
async def test_the_first_line_opens_with_the_outcome(game, roll, verdict):
    reply = await game.boris(f"/groupshot group:5 distance:18 m bonus:4 ac:5 roll:{roll}")
    assert reply.content.startswith(verdict) and "+ 4 bonus − 6 range (60 ft)" in reply.text


async def test_a_stray_into_an_ally_is_unmistakable(game):
    reply = await game.boris(f"/groupshot group:{MELEE} roll:9 stray_roll:17 damage:3")
    assert reply.content == "↪️ Strays to Boris (ally), and hits for 3" and "AC 4 = 21" in reply.text
    assert "FRIENDLY FIRE" in reply.message.embeds[0].title


async def test_a_die_that_was_not_needed_is_not_dropped_in_silence(game):
    assert (
        "The 17 rolled at the table was not needed"
        in (await game.boris("/groupshot group:5 roll:15 stray_roll:17")).text
    )


async def test_the_card_says_when_the_shortcut_was_used_or_could_be(game):
    assert "the shortcut skips" in (await game.boris("/groupshot group:10 distance:100")).text
    assert "would skip the aimed roll" in (await game.boris("/groupshot group:2 distance:100")).text
    assert "shortcut" not in (await game.boris("/groupshot group:10 distance:100 shortcut:false")).text


async def test_a_volley_is_one_card_and_every_die_is_in_its_file(game):
    reply = await game.gm(f"/groupshot group:{MELEE} shots:200 damage:1d6")
    assert sum(map(int, re.findall(r": \*\*(\d+)", reply.message.embeds[0].fields[0].value))) == 200
    dice = reply.files["volley.txt"].decode()
    assert len(re.findall(r"^\d+\. .*d20 \d+", dice, re.MULTILINE)) == 200
    assert f"· {sum(map(int, re.findall(r'1d6: ([1-6])', dice)))} damage" in reply.content


async def test_the_largest_volley_at_the_largest_roster_fits_in_russian(sqlite_url):
    roster = ", ".join(
        f"200 {'Щ_' * 19}{chr(ord('а') + n % 25)}{'юя'[n // 25]}{' КЗ -1' * (n % 3 > 0)}{' союзник' * (n % 2)}"
        for n in range(50)
    )
    async with open_game(sqlite_url, "ru") as game:
        reply = await game.gm(f"/groupshot group:{roster} shots:1000 damage:20d1000 smoke:true")
        assert "1\xa0000 выстрелов" in reply.content and "в приложенном файле" in reply.text
        assert "Каждый выстрел".upper() in (await game.gm(f"/odds group:{roster} shots:1000 damage:8d6")).text


async def test_stray_is_the_stray_check_alone(game):
    reply = await game.boris("/stray group:Anna ac7 ally roll:12 magic:1")
    assert reply.content == "↪️ Strays to Anna (ally), and hits" and "Aimed" not in reply.text


async def test_odds(game):
    reply = await game.boris("/odds group:orc ac7, Boris ac7 ally bonus:1 distance:30 damage:1d6")
    assert reply.content == "📊 Hit 30% · stray hit 2% · ally hit 2%"
    assert (
        "Stopped by armour: 15% (3/20)" in reply.text
        and "1.05 damage" in reply.text
        and "odds.jpg" in reply.files
    )
    assert "AC 7: Hit 40%" in (await game.boris("/odds group:5")).text


async def test_roll_shows_each_die(game):
    reply = await game.boris("/roll dice:2к6+1 label:fall")
    first, second, total = map(int, re.search(r"2d6\+1: \[(\d), (\d)\] \+ 1 = (\d+)", reply.text).groups())
    assert (reply.content, total) == (f"🎲 fall: {total}", first + second + 1)
    assert (await game.boris("/roll dice:1000d1000")).files["dice.txt"].count(b",") == 999


@pytest.mark.parametrize("command", ["/groupshot group:5 damage:9d6", "/stray group:5", "/roll dice:9d20"])
async def test_reveal_posts_the_same_dice_once_even_after_a_restart(game, command):
    secret = await game.boris(f"{command} secret:true")
    await game.restart()
    shown = await game.boris("click Reveal")
    assert (secret.private, shown.private, shown.markdown) == (True, False, secret.markdown)
    assert (await game.click(game.table.players[0], secret, "Reveal")).refused


async def test_shoot_again_names_whoever_clicked_and_rolls_afresh(game):
    await game.boris("/groupshot group:5 distance:60 roll:20")
    reply = await game.anna("click Shoot again")
    assert "Player 2 shoots" in reply.text and "60 ft" in reply.text and "by hand" not in reply.text


async def test_a_secret_shot_again_stays_secret(game):
    await game.boris("/groupshot group:5 secret:true")
    assert (await game.boris("click Shoot again")).private


async def test_rosters_are_kept_for_the_channel(game_on_each_database):
    game = game_on_each_database
    await game.gm(f"/group save name:Свалка members:{MELEE}")
    await game.refuses(game.gm, "/group save name:свалка members:3", "already saved")
    assert "orc AC 6, Boris AC 4 ally" in (await game.boris("/groupshot group:СВАЛКА")).text
    assert "Boris AC 4 ally, 2 wolves" in (await game.boris("/groupshot group:свалка, 2 wolves")).text
    await game.refuses(game.gm, "/groupshot group:свака", "Did you mean", "Свалка")
    assert (await game.gm("/group edit name:свалка")).form
    assert (await game.gm("form members:orc 6")).files["roster.txt"] == b"orc 6"
    await game.gm("/group edit name:свалка")
    await game.gm("form members:9 wolves\\nAnna ally")
    assert "Свалка: 9 wolves, Anna ally" in (await game.boris("/group list")).text
    assert (
        "No rosters" in (await game.boris("/group list", game.table.guild.create_text_channel("other"))).text
    )
    assert "9 wolves" in (await game.gm("/group remove name:свалка")).text
    await game.refuses(game.gm, "/group remove name:свалка", "свалка")


async def test_autocomplete_offers_rosters_and_targets_and_shows_its_reading(game):
    await game.gm("/group save name:melee members:2 orcs, ogre, Boris ally")

    async def offers(option, typed, **filled):
        choices = await game.table.gm.autocomplete(game.table.channel, "groupshot", option, typed, **filled)
        assert len(choices) <= 25 and all(
            len(choice["name"]) <= 100 >= len(choice["value"]) for choice in choices
        )
        return [(choice["name"], choice["value"]) for choice in choices]

    assert await offers("group", "") == [("melee ⟨💾 2 orcs, ogre, Boris ally⟩", "melee")]
    assert await offers("group", "orc x3 chain") == [("orc x3 chain ⟨N = 3 · orc ×3 AC 5⟩", "orc x3 chain")]
    assert "cannot be sure" in (await offers("group", "orc 6"))[0][0]
    assert await offers("group", "o" * 200) == []
    assert [value for _, value in await offers("target", "", group="melee")] == [
        "orcs",
        "ogre",
        "orcs 1",
        "orcs 2",
    ]
    assert len(await offers("target", "", group="900 orcs")) == 25


@pytest.mark.parametrize(
    ("step", "words"),
    [
        ("/roll dice:1d20+6 vs 15", ["vs 15", "#"]),
        ("/roll dice:1d0", ["1d0", "1d6"]),
        ("/roll dice:9999999d999999", ["9999999d999999", "1,000"]),
        ("/roll dice:20", ["d20"]),
        ("/groupshot group:5 ac:15", ["15", "aac 15"]),
        (f"/groupshot group:{MELEE} target:troll", ["troll", "orc"]),
        ("/groupshot group:5 distance:far", ["far", "20 yd"]),
        ("/groupshot group:5 shots:1001", ["1001", "1,000"]),
        ("/groupshot group:5 roll:21", ["21", "1 to 20"]),
        ("/groupshot group:5 shots:2 roll:3", ["volley"]),
        ("/stray group:0", ["nobody"]),
    ],
)
async def test_bad_input_is_refused_by_name(game, step, words):
    await game.refuses(game.gm, step, *words)


async def test_shooting_works_in_a_dm(game):
    user = game.table.players[0].user
    await user.slash("group save", name="melee", members=MELEE)
    assert "Boris AC 4 ally" in game.checked(await user.slash("groupshot", group="melee")).text


async def test_shooting_works_in_a_server_that_lacks_the_bot(game):
    def as_user_install(payload):
        payload["guild_id"] = payload["channel"]["guild_id"] = "4242"
        payload["authorizing_integration_owners"] = {"1": payload["member"]["user"]["id"]}

    game.table.amend = as_user_install
    assert "Player 1 shoots" in (await game.boris("/groupshot group:5")).text
    assert "Player 2 shoots" in (await game.anna("click Shoot again")).text
    assert (await game.store.journal.page(game.table.channel.id, 0, 1))[0]
