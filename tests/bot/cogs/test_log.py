"""The log, the story, the recap and the forecast."""

import json
import zipfile
from io import BytesIO

from bot.store import journal
from bot.store.retention import DAY


async def log_of(who, options=""):
    (content,) = (await who(f"/log {options}")).files.values()
    return content.decode()


async def test_an_empty_log_says_how_to_fill_it(game):
    await game.refuses(game.gm, "/log", "/groupshot")


async def test_the_log_tells_who_did_what_in_order_and_marks_what_was_undone(game_on_each_database):
    game = game_on_each_database
    for who, step in [
        (game.boris, "/groupshot group:5 roll:16"),
        (game.anna, "/roll dice:3d1"),
        (game.gm, "/fire start"),
        (game.gm, "/fire tick"),
        (game.gm, "/fire undo"),
        (game.gm, "/fire end"),
    ]:
        await who(step)
    text = await log_of(game.anna)
    told = [
        "**Player 1** shoots",
        "d20 **16**",
        "**Player 2** rolls",
        "[1, 1, 1]",
        "starts a fire",
        "plays on — **undone**",
        "Round 1",
        "1d6: ",
        "takes back",
        "ends the fire",
    ]
    assert [text.index(words) for words in told] == sorted(text.index(words) for words in told)
    data = json.loads(await log_of(game.anna, "format:json"))
    assert data["strayfire_log"] == 1
    assert [(entry["kind"], entry["undone"]) for entry in data["entries"]][2:] == [
        ("start", False),
        ("tick", True),
        ("undo", False),
        ("end", False),
    ]
    assert data["entries"][1]["record"]["roll"]["faces"] == [[1, 1, 1]]


async def test_the_log_keeps_long_lists_whole(game):
    await game.gm("/fire start size:30x30 at:A1:AD30")
    await game.gm("/groupshot group:" + ", ".join(f"{'x' * 30}{n}y" for n in range(50)))
    text = await log_of(game.gm)
    assert text.count("(d10: ") == 900 and "x49y" in text


async def test_a_secret_roll_is_only_in_its_rollers_log_until_revealed(game):
    await game.anna("/roll dice:d6")
    await game.boris("/roll dice:d6 label:pickpocket secret:true")
    assert ["pickpocket" in await log_of(who) for who in (game.boris, game.gm)] == [True, False]
    await game.boris("click Reveal")
    assert "pickpocket" in await log_of(game.gm)


async def test_the_log_covers_the_latest_fire_or_day_and_more_on_request(game):
    await game.gm("/roll dice:d6 label:ancient")
    await game.gm("/fire start")
    game.clock.now += 3 * DAY
    await game.gm("/roll dice:d6 label:recent")
    seen = {span: await log_of(game.gm, span) for span in ("", "span:day", "span:all")}
    assert [["ancient" in text, "starts a fire" in text, "recent" in text] for text in seen.values()] == [
        [False, True, True],
        [False, False, True],
        [True, True, True],
    ]


async def test_a_very_long_log_comes_in_pages(game, monkeypatch):
    monkeypatch.setattr(journal, "_PAGE_ENTRIES", 2)
    for label in ("first", "second", "third"):
        await game.gm(f"/roll dice:d6 label:{label}")
    assert "page:2" in (await game.gm("/log")).content
    assert "first" in (older := await log_of(game.gm, "page:2")) and "second" not in older
    await game.refuses(game.gm, "/log page:3", "the last is 2")


async def test_a_log_too_big_for_one_file_is_zipped_and_then_split(game):
    for _ in range(4):
        await game.gm("/groupshot group:5 shots:1000 damage:9d100")
    game.table.amend = lambda payload: payload.update(attachment_size_limit=64 * 1024 + 60_000)
    parts = (await game.gm("/log")).files.values()
    assert len(parts) > 1 and all(len(part) <= 60_000 for part in parts)
    assert (
        sum(zipfile.ZipFile(BytesIO(part)).read("log.md").count(b"Aimed roll \xe2\x80\x94") for part in parts)
        == 4000
    )


async def test_the_log_names_each_new_gm_until_they_are_forgotten(game_on_each_database):
    game = game_on_each_database
    boris, anna = game.table.players
    game.table.env.backend.get_user(anna.id).global_name = "*Anna*"

    async def new_gms():
        entries = json.loads(await log_of(game.gm, "format:json"))["entries"]
        return [entry["new_gm"] for entry in entries if entry["kind"] == "gm"]

    await game.gm("/fire start")
    await game.gm("/fire gm member:1")
    await game.boris("/fire gm member:2")
    log = await log_of(game.gm)
    assert "hands the fire to **Player 1**" in log
    assert r"**Player 1** hands the fire to **\*Anna\***" in log
    named_anna = {"id": str(anna.id), "name": "*Anna*"}
    assert await new_gms() == [{"id": str(boris.id), "name": "Player 1"}, named_anna]

    await game.boris("/forget")
    await game.boris("click Delete my data")
    log = await log_of(game.gm)
    assert "hands the fire to another GM" in log and "Player 1" not in log
    assert await new_gms() == [None, named_anna]
