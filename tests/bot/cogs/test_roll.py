import json
import re

EMOJI = "<:my_d20:123456789012345678>"


async def test_repeats_marks_and_labels_reach_the_card_and_the_log(game):
    await game.boris(f"/roll dice:2x 4d1dl1*2 Stats {EMOJI} 👩‍🔬 @everyone secret:true")
    shown = (await game.boris("click Reveal")).text
    assert f"Stats {EMOJI} 👩‍🔬 @everyone: 6, 6" in shown
    assert shown.count("[1, 1, 1, 1✗] × 2 = 6") == 2 and "✗ dropped" in shown
    (log,) = (await game.gm("/log")).files.values()
    assert log.decode().count(" dropped] × 2") == 2
    (log,) = (await game.gm("/log format:json")).files.values()
    assert json.loads(log)["entries"][0]["record"]["repeats"][0]["marks"] == [["", "", "", "d"]]


async def test_notes_and_long_rolls(game):
    assert "d6x10+d6" in (await game.boris("/roll dice:d66")).text
    assert list((await game.boris("/roll dice:20x 50d1000kh1*999999999")).files) == ["dice.txt"]


async def test_damage_takes_the_notation_and_odds_say_when_there_is_no_mean(game):
    shot = await game.boris("/groupshot group:5 ac:9 roll:20 damage:2d1kh1x3")
    assert "[1, 1✗] × 3 = 3" in shot.text
    exact, unknown = [
        (await game.boris(f"/odds group:5 ac:5 damage:{dice}")).text for dice in ("d6!", "4d6!kh3")
    ]
    assert re.search(r"\d damage", exact) and "cannot work out" not in exact
    assert "cannot work out" in unknown and unknown.count("%") == exact.count("%") > 0


async def test_cold_takes_the_notation(game):
    await game.gm("/fire start")
    await game.gm("/fire douse with:cold amount:2d1kh1")
    (log,) = (await game.gm("/log")).files.values()
    assert "2d1kh1: [1, " in log.decode()


async def test_another_bots_notation_is_rolled_plainly_and_the_card_says_how_it_was_read(game):
    for dice, said in [
        ("d20+5 eadv", "read as a label"),
        ("4d6 i", "read as a label"),
        ("+d20+5", "read as a plus sign"),
        ("-d20+5", "read as a minus sign"),
    ]:
        assert said in (await game.boris(f"/roll dice:{dice}")).text
    for dice in "d20+5 initiative", "d20 # i", "-1+d20":
        assert "read as" not in (await game.boris(f"/roll dice:{dice}")).text
