import asyncio
import json
import re

from bot.games import shooting
from bot.games.caller import Caller
from bot.games.rosters import saving
from bot.games.services import Services
from bot.practice.script import fields_of, value_in
from bot.store.address import read_address
from bot.store.formats import SHOTS
from bot.store.records import Aim, Origin
from bot.store.schema import migrate
from bot.store.store import Store
from tests.driver import lay_empty_database
from tests.rosters import stored

MELEE = "/group save name:melee members:8 orcs ac6 hp5, ogre ac5 hp 4d8+1 size 2, Boris ac2 hp14 ally, Ann ac4 hp9 ally"


async def roster(game, name="melee"):
    return (await stored(game, name)).roster


def fields(reply):
    return {field["custom_id"]: field for _, field in fields_of(reply.form)}


async def test_three_archers_fight_to_the_end_by_taps(game):
    card = await game.gm(MELEE)
    assert card.buttons == ["Shoot", "They shoot", "Damage"] and "N = 11" in card.content
    archers = {game.gm: (6, "30", "1d8+2"), game.boris: (5, "30", "1d6+2"), game.anna: (7, "30", "2d6")}
    for archer, (bonus, distance, damage) in archers.items():
        await archer("click Shoot")
        card = await archer(f"form bonus:{bonus} distance:{distance} damage:{damage}")
    undone = False
    for turn in range(80):
        if "Shoot" not in card.buttons:
            break
        archer, (bonus, distance, damage) = list(archers.items())[turn % 3]
        before = await roster(game)
        up = [fighter for fighter, health in before.fighters() if not health.down]
        foes = [fighter for fighter in up if fighter.member.side == "enemy"]
        form = fields(await archer("click Shoot"))  # the first tap
        assert [value_in(form[key]) for key in ("bonus", "distance", "damage")] == [
            str(bonus),
            distance,
            damage,
        ]
        if len(foes) > 1:  # radio buttons, so the target is the second tap, and Submit the third
            assert form["target"]["type"] == 21 and len(form["target"]["options"]) == len(foes) + 1
        target = "ogre" if foes[0].member.name == "ogre" else f"orc {foes[0].number}"
        card = await archer(f"form target:{target}" if len(foes) > 1 else "form")
        men = sum(fighter.member.size for fighter in up)
        n = men if len(up) > 1 and up == foes else men - foes[0].member.size
        assert not n or (f"N = {n} in the way" in card.text and f"(10 − {n} = " in card.text)
        assert ("Undo" in card.buttons) == (await roster(game) != before)
        if "💀" in card.content and not undone:
            undone = True
            mistake = card
            card = await archer("click Undo")
            assert await roster(game) == before
            assert "undone already" in (await game.click(game.table.gm, mistake, "Undo")).text
    assert undone and "No enemy is left standing" in card.text
    assert (await roster(game)).down[:2] == ((1, 2, 3, 4, 5, 6, 7, 8), (1,))
    await game.refuses(game.gm, "/groupshot group:melee", "/group reset")
    log = "".join(file.decode() for file in (await game.gm("/log")).files.values())
    assert "orc 8: 5/5 hp" in log and "→ 0/5 hp, down" in log and "**undone**" in log
    assert "N = 11" in (await game.gm("/group reset name:melee")).text


async def test_swords_edits_secrets_and_stale_forms(game):
    await game.gm(MELEE)
    assert (
        "orc 2 is down, orc 6 is down"
        in (await game.gm("/group hit name:melee who:orc 2, orc 6 damage:7")).content
    )
    await game.gm("click Damage")
    first = await game.gm("form who:Boris damage:4")
    assert "14" not in first.text and "Boris (ally): 10/14 hp" in (await game.gm("/group list")).text
    await game.gm("/group hit name:melee who:Boris heal:1")
    assert "later change" in (await game.click(game.table.gm, first, "Undo")).text
    for step, word in [
        ("/group hit name:melee who:orcs damage:1", "There are 8 of those"),
        ("/group hit name:melee who:ogre damage:1 heal:1", "exactly one"),
        ("/group hit name:melee who:orc 2 damage:1", "nothing"),
        ("/groupshot group:melee target:orc 6", "“orc 6” is down"),
    ]:
        await game.refuses(game.gm, step, word)
    assert "N = 9" in (await game.gm("/odds group:melee target:orc 7")).text
    assert "N = 8" in (await game.gm("/odds group:melee target:ogre")).text

    before = await roster(game)
    secret = await game.gm("/groupshot group:melee target:orc 7 roll:20 damage:9 secret:true")
    assert "Hits orc 7 for 9" in secret.content and "changes no roster" in secret.text
    assert await roster(game) == before

    await game.boris("/group edit name:melee")
    await game.gm(
        "/group edit name:melee members:9 orcs ac6 hp5, 2 ogres ac5 hp 4d8+1 size 2, Boris ac2 hp20 ally"
    )
    edited = await roster(game)
    assert (
        edited.down[0] == (2, 6)
        and edited.health[1][1] == before.health[1][1]
        and edited.health[2][1].hp == 17
    )
    stale = await game.boris("form members:3 rats")
    assert stale.refused and stale.files["roster.txt"] == b"3 rats" and await roster(game) == edited
    await game.gm("/group undo name:melee")
    assert await roster(game) == before

    await game.gm("/groupshot group:melee distance:10")
    await game.gm("/group hit name:melee who:ogre down:true")
    await game.gm("/settings fumbles:true")
    await game.gm("click Shoot again")
    volley = await game.gm("/groupshot group:melee bonus:20 damage:9 shots:100 fumbles:false")
    assert "💀 6 down" in volley.content and "Shots left unfired" in volley.text
    await game.gm("/group remove name:melee")
    await game.refuses(game.gm, "/groupshot group:melee", "melee")
    entries = json.loads(next(iter((await game.gm("/log format:json")).files.values())))["entries"]
    again = entries[-3]["record"]["shot"]
    assert again["fumbles"] and [member["count"] for member in again["group"]] == [6, 1, 1]
    deeds = [entry["record"]["deed"] for entry in entries if entry["kind"] == "roster"]
    assert deeds == ["saved", "damaged", "damaged", "healed", "edited", "undone", "set", "removed"]


async def test_the_form_has_its_shooters_own_figures_and_the_rosters_range(game):
    async def remembered():
        form = fields(await game.boris("click Shoot"))
        assert form["distance"]["placeholder"].startswith("For example")
        return [value_in(form[key]) or "" for key in ("bonus", "distance", "damage")]

    await game.gm("/group save name:a members:ogre ac5 hp900, troll ac4 hp900")
    await game.boris("/groupshot group:a bonus:2 distance:30 damage:1d8")
    await game.anna("/groupshot group:a bonus:7 distance:10 damage:1d4")
    for _ in range(6):
        await game.boris("click Shoot again")
    assert await remembered() == ["2", "10", "1d8"]
    assert "Damage" in (await game.boris("/groupshot group:a target:ogre roll:20 bonus:4")).buttons
    assert await remembered() == ["4", "10", "1d8"]
    await game.boris("/groupshot group:a bonus:0")
    assert await remembered() == ["", "10", "1d8"]


async def test_cards_and_the_log_say_what_changed(game):
    orcs = "Orcs (4): AC 6; HD 1; hp 7, 5, 4, 2"
    assert "nobody else" in (await game.gm("/group save name:m1 members:ogre")).content
    saved = await game.gm(f'/group save name:melee members:"{orcs}; Boris hp14 ally; imp hp3"')
    assert "/group list" in saved.content and "7, 5" not in saved.text
    assert "down: #3–4" in (await game.gm("/group hit name:melee who:orc 3, 4, Boris damage:4")).text
    before = await roster(game)
    assert [health.hp for health in before.health[0].values()] == [7, 5, 0, 0]
    edit = await game.gm(f'/group edit name:melee members:"{orcs}; Sir Boris hp14 ally; rat hp3"')
    assert all(
        line in edit.content
        for line in ("Boris → Sir Boris", "Joined the roster: rat", "Left the roster: imp")
    )
    assert (await roster(game)).health[:2] == before.health[:2]
    undone = (await game.gm("click Undo")).content
    assert "Took back an edit" in undone and "as they were: imp" in undone
    shot = await game.gm("/groupshot group:melee target:orc 2 roll:20 damage:5")
    assert "Down: Orcs 2 · Enemies left: Orcs ×1, imp" in shot.text
    await game.gm("/group hit name:melee who:Boris heal:3")
    secret = await game.gm("/groupshot group:melee roll:20 damage:3 secret:true")
    assert "Only you" not in secret.text
    log = "".join(file.decode() for file in (await game.gm("/log")).files.values())
    assert "Healing in **melee**: **3** hp" in log and "nobody loses hit points" in log
    odds = (await game.gm("/odds group:7 orcs ac6, 3 rats ac9, Boris ac2 ally")).text
    denominators = [int(digits) for digits in re.findall(r"\([0-9]+/([0-9]+)\)", odds)]
    assert denominators and max(denominators) <= 400


async def test_a_missing_ac_is_a_range_or_can_be_given(game):
    odds = await game.gm("/odds group:4 orcs ac6, Boris ally shots:20")
    assert "your own side: 13.98% to 39.73%" in odds.text and "0.75% to 2.5%" in odds.content
    assert "Hit: 15% to 50%" in (await game.gm("/odds group:5")).text
    assert "(17 + AC 2 = 19)" in (await game.gm("/stray group:Boris ally ac:2 roll:17")).content
    fumble = await game.gm("/groupshot group:5 fumbles:true shooter_ac:4 roll:1 stray_roll:16")
    assert fumble.content.endswith("the shooter, and hits")
    assert "Hopeless" in (await game.gm("/groupshot group:20 bonus:9 level:1 distance:110")).text


async def test_twenty_shots_at_once_all_count_across_two_stores(database_url):
    address = read_address(database_url)
    await lay_empty_database(address)
    both = [Services(Store(address), seed=seed) for seed in (1, 2)]
    await migrate(both[0].store.database)

    def caller(number):
        return Caller(Origin(number, 1, 2, number, "archer", 1), "en", "en", True, False, frozenset(), 10**6)

    try:
        await saving.add_roster(both[0], caller(100), "gate", "troll ac4 hp100, 20 rats ac9 hp1")
        for first, aim in (
            (1, Aim("gate", target="troll", damage="3")),
            (21, Aim("gate", target="rats", damage="1")),
        ):
            await asyncio.gather(
                *(
                    shooting.take_shots(both[n % 2], caller(n), aim, secret=False, roll=20)
                    for n in range(first, first + 20)
                )
            )
        saved = (await both[1].store.rosters.of(2)).named("gate")
        logged, _ = await both[0].store.journal.page(2, 1, 1)
    finally:
        for services in both:
            await services.close()
    assert saved.roster.health[0][1].hp == 40 and saved.roster.down[1] == tuple(range(1, 21))
    assert [SHOTS.unpack(entry.record).change.wounds[0].after.hp for entry in logged[1:21]] == list(
        range(97, 39, -3)
    )
    assert len(logged) == 41


async def test_forms_keep_within_discords_limits(game):
    await game.gm("/group save name:melee members:2 orcs ac6 hp5000, * ac5 hp4")
    damage = " + ".join(["1d100"] * 15)
    await game.gm(f"/groupshot group:melee target:orc 1 damage:{damage}")
    form = fields(await game.gm("click Shoot"))
    assert value_in(form["damage"]) == damage and form["damage"]["max_length"] >= len(damage)
    assert len({option["value"] for option in form["target"]["options"]}) == 4

    hp = "4d8+1d6+1d4+1d10+1d12+1d20+2d100+1d3+100"
    members = ", ".join(f"{'x' * 36}{one}{two} ac5 hp {hp}" for one in "abcdefg" for two in "abcdefg")
    await game.gm(f"/group save name:host members:{members}")
    reply = await game.refuses(game.gm, "/group edit name:host", "too long for a form")
    assert not (await game.gm(f"/group edit name:host members:{reply.files['roster.txt'].decode()}")).refused
