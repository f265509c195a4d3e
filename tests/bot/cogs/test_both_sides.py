"""The enemies shoot back: `by`, They shoot, and the range that a roster remembers."""

from tests.driver import open_game
from tests.rosters import filled, hit_points, stored


async def test_three_archers_and_eight_orcs_close_from_200_ft_and_fight_to_the_end(sides):
    game = sides
    archers = [game.boris, game.anna, game.player(3)]
    ranges = iter(["200", "140", "80", "30"])
    for round_number in range(12):
        distance = next(ranges, "10")
        if round_number == 4:
            await game.gm("/group show name:raiders, party")
        for archer in archers:
            form = filled(await archer("click Shoot"))
            typed = "bonus:6 damage:1d8+1" if round_number == 0 else ""
            if archer is archers[0]:
                typed += f" distance:{distance}"
            else:
                assert form["distance"] == distance
            card = await archer(f"form {typed}")
            assert f"({distance} ft)" in card.text and "+ 6 bonus" in card.text
            if "Shoot" not in card.buttons:
                break
        else:
            form = filled(await game.gm("click They shoot"))
            standing = sum(hp > 0 for hp in await hit_points(game, "raiders"))
            assert (form["distance"], form["shots"]) == (distance, str(standing))
            card = await game.gm("form bonus:1 damage:1d3" if round_number == 0 else "form")
            assert f"+ 1 bonus − {int(distance) // 10} range" in card.text
        if "Shoot" not in card.buttons:
            break
    assert round_number > 4 and "No enemy is left standing" in card.text
    assert await hit_points(game, "raiders") == [0] * 8
    wounds = await hit_points(game, "party")
    assert 0 < sum(wounds) < 34

    game.clock.now += 7 * 24 * 3600
    thread = await game.thread()
    await game.boris("/group copy name:party from:#table", thread)
    assert await hit_points(game, "party", thread) == wounds


async def test_the_enemies_aim_at_the_party_and_risk_their_own(game):
    await game.gm("/group save name:duel members:orc ac6 hp5, Boris ac2 hp14 ally")
    hit = await game.gm("/groupshot group:duel by:enemies roll:18 damage:4")
    assert hit.content == "🎯 Hits Boris for 4" and "FRIENDLY" not in hit.text
    stray = await game.gm("/groupshot group:duel by:враги roll:9 stray_roll:14 damage:2")
    assert stray.content == "↪️ Strays to orc (their own), and hits for 2"
    assert "they hit their own side" in stray.text
    assert await hit_points(game, "duel") == [3, 10]
    last = await game.gm("/groupshot group:duel by:enemies roll:20 damage:10")
    assert "Nobody is left for them to shoot at" in last.text and last.buttons == ["Damage", "Undo"]
    await game.refuses(
        game.gm, "/groupshot group:duel by:enemies", "everyone whom they could shoot at is down"
    )


async def test_the_enemies_odds_are_those_of_the_group_typed_the_other_way_round(game):
    theirs = await game.gm("/odds group:4 orcs ac6, Boris ac2 ally, Anna ac7 ally by:enemies bonus:2")
    mirror = await game.gm("/odds group:4 orcs ac6 ally, Boris ac2, Anna ac7 bonus:2")
    assert theirs.content == mirror.content.replace("ally hit", "their own hit")
    one = await game.gm("/odds group:4 orcs ac6, Boris ac2 ally, Anna ac7 ally by:orc 2 bonus:2")
    mirror = await game.gm("/odds group:3 orcs ac6 ally, Boris ac2, Anna ac7 bonus:2")
    assert one.content == mirror.content.replace("ally hit", "their own hit") != theirs.content


async def test_a_named_shooter_is_hit_only_by_their_own_fumble(sides):
    await sides.boris("/groupshot group:raiders, party by:Boris bonus:-2 damage:1 shots:60")
    boris, *friends = await hit_points(sides, "party")
    assert boris == 14 and sum(friends) < 20
    await sides.gm("/group reset name:raiders")
    fumble = await sides.boris(
        "/groupshot group:raiders by:Boris fumbles:true roll:1 stray_roll:16 damage:20"
    )
    assert "flies at Boris (ally), and hits for 20" in fumble.content and "AC 4 = 20" in fumble.text
    await sides.refuses(sides.boris, "/groupshot group:raiders by:Boris", "“Boris” is down")
    await sides.boris("click Undo")
    assert (await hit_points(sides, "party"))[0] == 14


async def test_the_last_orc_cannot_stray_into_himself(sides):
    await sides.gm("/group hit name:raiders, party who:orc 1, 2, 3, 4, 5, 6, 8 down:true")
    assert (await sides.gm("click They shoot")).form["title"] == "orc 7 → raiders, party"
    assert "N = 3 in the way" in (await sides.gm("form")).text
    for by in "orcs", "raiders":
        assert "their own" not in (await sides.gm(f"/odds group:raiders, party by:{by}")).text


async def test_saved_allies_alone_are_shot_at_unless_something_else_is_the_target(sides):
    shot = await sides.gm("/groupshot group:party roll:20 damage:3")
    assert sum(await hit_points(sides, "party")) == 34 - 3 and "N = 3" in shot.text
    assert "Hits Anna" in (await sides.gm("/groupshot group:party target:Anna ac:9 roll:20")).content
    for group in "party ac:5", "party ally", "Ivan ally":
        assert "Hits the target" in (await sides.gm(f"/groupshot group:{group} roll:20")).content
    assert "(ally)" in (await sides.gm("/stray group:party roll:20")).content


async def test_each_sides_form_remembers_its_own_figures(sides):
    await sides.gm("/groupshot group:raiders by:Dan bonus:5 damage:1d8 distance:60 roll:1 stray_roll:1")
    await sides.gm("/groupshot group:party by:raiders bonus:1 damage:1d4 distance:50")
    ours = await sides.gm("click Shoot")
    assert ours.form["title"] == "Dan → raiders"
    assert filled(ours) == {"target": ",", "bonus": "5", "distance": "50", "damage": "1d8", "magic": ""}
    theirs = await sides.gm("click They shoot")
    assert theirs.form["title"] == "raiders → party"
    assert filled(theirs) == {"target": ",", "bonus": "1", "distance": "50", "damage": "1d4", "shots": "8"}
    await sides.gm("/group hit name:party who:Dan down:true")
    await sides.refuses(sides.gm, "click Shoot", "who is down")
    for by, title in ("Anna", "Anna → raiders"), ("allies", "Shoot: raiders"):
        await sides.gm(f"/groupshot group:raiders by:{by}")
        assert (await sides.gm("click Shoot")).form["title"] == title


async def test_only_a_range_that_was_given_in_the_open_is_remembered(sides):
    await sides.gm("/group save name:wolves members:3 wolves hp6")
    await sides.gm("/groupshot group:raiders distance:18 m")
    for step in (
        "/groupshot group:party by:wolves distance:300",
        "/groupshot group:raiders",
        "/groupshot group:raiders distance:5 secret:true",
        "/odds group:raiders distance:5",
    ):
        assert not (await sides.gm(step)).refused
    await sides.restart()
    await sides.gm("/group show name:raiders")
    assert filled(await sides.anna("click Shoot"))["distance"] == "18 m"
    await sides.anna('form distance:" "')
    assert filled(await sides.gm("click Shoot"))["distance"] == ""


async def test_they_shoot_at_whom_they_last_did(sides):
    await sides.gm("/groupshot group:party by:raiders")
    await sides.gm("/group save name:mules members:2 mules hp6 ally")
    await sides.gm("/group show name:raiders")
    assert (await sides.gm("click They shoot")).form["title"] == "raiders → party"
    await sides.gm("/group remove name:party")
    assert (await sides.gm("click They shoot")).form["title"] == "raiders → mules"
    await sides.gm("/group remove name:mules")
    await sides.refuses(sides.gm, "click They shoot", "nobody for “raiders” to shoot at")


async def test_a_fallen_party_is_neither_called_missing_nor_swapped_for_another(sides):
    await sides.gm("/groupshot group:party by:raiders")
    await sides.gm("/group hit name:party who:Boris, Anna, Dan down:true")
    await sides.refuses(sides.gm, "click They shoot", "In “party”, everyone")
    party_card = await sides.gm("/group undo name:party")
    await sides.gm("/group hit name:party who:Boris, Anna, Dan down:true")
    await sides.gm("/group save name:mules members:2 mules hp6 ally")
    assert "In “party”, everyone" in (await sides.click(sides.table.gm, party_card, "Enemies shoot")).text


async def test_every_card_of_a_fight_offers_its_latest_range_and_those_who_stand(sides):
    await sides.gm("/group save name:melee members:party, raiders")
    await sides.gm("/groupshot group:melee distance:10")
    volley = await sides.gm("/groupshot group:party by:raiders distance:140 shots:8")
    assert "They shoot" in volley.buttons and "Shoot again" not in volley.buttons
    await sides.boris("/groupshot group:raiders distance:80 roll:20 damage:5")
    for name, button in ("party", "Enemies shoot"), ("party, raiders", "They shoot"), ("melee", "They shoot"):
        await sides.gm(f"/group show name:{name}")
        form = filled(await sides.gm(f"click {button}"))
        assert (form["distance"], form["shots"]) == ("80", "7"), name
    await sides.gm("/group remove name:raiders")
    assert (await sides.gm("click Enemies shoot")).form["title"] == "Enemies shoot: party"


async def test_a_bare_number_has_no_side_so_the_enemies_can_shoot_at_it(game):
    ours, theirs = [await game.gm(f"/odds group:5 ac:6 distance:30 {by}") for by in ("", "by:enemies")]
    assert theirs.content == ours.content and "Who shoots: the enemies" in theirs.text


async def test_a_nameless_enemy_who_shoots_is_not_called_the_target(game):
    await game.gm("/group save name:duel members:1 enemy ac5 hp9, Boris ac2 hp14 ally")
    await game.gm("click They shoot")
    assert "GM, as the enemy, shoots into the group: duel" in (await game.gm("form")).text


async def test_a_card_lists_the_targets_who_stand_only_once_one_has_fallen(sides):
    await sides.gm("/group hit name:raiders who:orc 1 down:true")
    shot = "/groupshot group:raiders, party by:enemies target:Dan roll:20"
    assert "Still standing" not in (await sides.gm(f"{shot} damage:1")).text
    assert "Down: Dan · Still standing: Boris, Anna" in (await sides.gm(f"{shot} damage:9")).text


async def test_a_refused_volley_comes_back_as_it_was_typed(sides):
    await sides.gm("click They shoot")
    assert "1 to 1,000" in (await sides.gm("form bonus:2 shots:many")).content
    again = filled(await sides.gm("click Correct it"))
    assert (again["bonus"], again["shots"]) == ("2", "many")
    assert "Volley of 3" in (await sides.gm("form shots:3")).content


async def test_a_shooter_who_cannot_be_meant_is_refused_by_name(sides):
    await sides.gm("/group save name:melee members:raiders, party")
    before = await stored(sides, "raiders")
    for options, words in [
        ("group:raiders by:Ivan", "cannot find “Ivan”"),
        ("group:raiders by:enemies", "on the side of “enemies”"),
        ("group:party by:Boris", "on the side of “Boris”"),
        ("group:melee by:melee", "not all on one side"),
        ("group:melee by:orc 9", "orc 9"),
        ("group:melee by:orc 2 target:orc 3", "shooter's own side"),
    ]:
        await sides.refuses(sides.gm, f"/groupshot {options}", words)
    assert await stored(sides, "raiders") == before


async def test_suggestions_follow_the_shooter(sides):
    async def offers(option, **given):
        choices = await sides.table.gm.autocomplete(sides.table.channel, "groupshot", option, "", **given)
        return [choice["value"] for choice in choices]

    assert (await offers("by", group="raiders"))[:6] == ["enemies", "orcs", "party", "Boris", "Anna", "Dan"]
    assert await offers("target", group="raiders, party", by="enemies") == ["Boris", "Anna", "Dan"]


async def test_a_fight_in_russian_with_the_longest_names(sqlite_url):
    orcs, party = "о" * 40, "я" * 40
    async with open_game(sqlite_url, "ru") as game:
        await game.gm(f"/группа сохранить имя:{party} состав:Борис КЗ 4 хиты 14 союзник, 2 союзника")
        await game.gm(f"/группа сохранить имя:{orcs} состав:8 орков КЗ 6 хиты 5 закрытый:да")
        assert filled(await game.gm("click Залп врагов"))["shots"] == "8"
        assert "Борис" in (await game.gm("form target:Борис bonus:20 damage:1")).text
        stray = await game.gm(f"/выстрел группа:{orcs}, {party} кто:орк 3 цель:Борис урон:9 выстрелов:30")
        assert "(из своих)" in stray.text and "(за нас)" not in stray.text
        assert not (await game.gm("click Отменить")).refused
        assert await hit_points(game, orcs) == [5] * 8
