"""A private roster's hit points reach only its owner and the GM."""

import json
import re

import pytest
from discord import InteractionResponse

from bot.practice.chat import Chat
from tests.rosters import PARTY, hit_points, stored

# No die, id or sum in these games comes to hold one of these: the hit points, and what is left of them after 3 or 6.
FIGURES = ("7919", "7916", "7913", "6421", "6418", "6415", "5237", "5234", "5231", "4d313")
LAIR = "2 trolls ac4 hp 7919, 6421; hag ac5 hp5237; 3 imps hp 4d313"


@pytest.fixture
async def lair(game):
    """Anna's private roster, in a melee that anyone may change."""
    await game.gm(PARTY)
    await game.anna(f'/group save name:lair members:"{LAIR}" private:true')
    await game.boris("/group save name:melee members:lair, party")
    return game


def told(reply):
    """All that a reply holds, but for its pictures."""
    files = (content.decode() for name, content in reply.files.items() if not name.endswith(".jpg"))
    return "\n".join([reply.text, json.dumps(getattr(reply, "form", None)), *files])


def figures_in(text):
    without_ids = re.sub("[0-9]{15,}|~[0-9a-f]{6}", "", text)
    return [figure for figure in FIGURES if figure in without_ids]


async def test_no_card_form_file_or_log_tells_another_member(lair):
    for step in (
        "/group hit name:lair who:troll 1, hag damage:3",
        "/group hit name:melee who:hag heal:9000",
        "/group undo name:melee",
        "/group hit name:lair who:troll 2 down:true",
        "/group hit name:lair who:troll 2 heal:9000",
        f'/group edit name:lair members:"{LAIR.replace("3 imps", "2 imps")}; rat hp 5237"',
        "click Undo",
        "/group save name:twin members:lair",
        "/group remove name:twin",
        "/groupshot group:lair target:hag roll:20 damage:3 secret:true",
        "click Reveal",
        "/group reset name:lair",
    ):
        assert not (await lair.anna(step)).refused, step
    replies = []
    for step in (
        "/group show name:lair",
        "click Shoot",
        "form target:hag bonus:30 damage:3",
        "click They shoot",
        "form",
        "click Damage",
        "form who:Boris damage:1",
        "/group hit name:melee who:troll 1 damage:3",
        "click Damage",
        "/groupshot group:lair, party, wolf damage:3 shots:3",
        "/groupshot group:party by:hag fumbles:true roll:1 stray_roll:20 damage:3",
        "/groupshot group:lair ac9 target:troll 2 roll:20 damage:3 secret:true",
        "/stray group:melee damage:3",
        "/odds group:melee by:troll 1 damage:3 shots:2",
        "/odds group:lair secret:true",
        "/group edit name:melee",
        "/group edit name:melee members:lair size 2, party",
        "/group save name:others members:lair hp 5",
        "/group list",
        "/log",
        "/log format:json",
    ):
        replies.append(await lair.boris(step))
        assert not replies[-1].refused, step
    for reply in [*replies, *lair.public_messages()]:
        assert figures_in(told(reply)) == [], told(reply)
    assert "troll 1: hurt" in replies[-3].text
    # The same search finds them where they belong.
    for keeper in lair.anna, lair.gm:
        assert {"7919", "6421", "5237", "4d313"} <= set(figures_in(told(await keeper("/group list"))))


async def test_the_owners_card_has_a_line_for_each_fighter_while_there_is_room(game):
    card = await game.gm("/group save name:horde members:300 orcs hp5, 2 rats private:true")
    assert "orc 1: 5/5 hp\norc 2: 5/5 hp\n" in card.markdown and "orc 300" not in card.text


async def test_no_suggestion_tells_another_member(lair):
    async def offers(member, command, option, typed, **given):
        return json.dumps(await member.autocomplete(lair.table.channel, command, option, typed, **given))

    boris, anna = lair.table.players
    for command, option, typed, given in [
        ("groupshot", "group", "", {}),
        ("groupshot", "group", "lair, party", {}),
        ("groupshot", "by", "", {"group": "party"}),
        ("odds", "target", "", {"group": "melee"}),
        ("group show", "name", "la", {}),
        ("group hit", "who", "", {"name": "lair"}),
        ("group save", "members", "lair", {"name": "new"}),
        ("group save", "members", "lair, ogre", {"name": "new"}),
        ("group edit", "members", "lair, ogre", {"name": "lair"}),
    ]:
        offered = await offers(boris, command, option, typed, **given)
        assert offered != "[]" and figures_in(offered) == [], offered
    assert await offers(boris, "group show", "name", "5237") == "[]"
    assert "7919" in await offers(anna, "group save", "members", "lair", name="new")


async def test_others_can_damage_it_and_do_nothing_else(lair):
    await lair.boris("/group hit name:melee who:hag, Boris damage:3")
    await lair.boris("/group hit name:lair who:imp 1 down:true")
    before = await stored(lair, "lair")
    for step in (
        "click Undo",
        "/group undo name:melee",
        "/group hit name:melee who:Boris, hag heal:1",
        "/group hit name:lair who:imp 1 down:false",
        "/group reset name:melee",
        "/group edit name:lair",
        "/group edit name:lair members:rat",
        "/group remove name:lair",
        "/group save name:mine members:lair",
        "/group save name:mine members:lair ac9 private:true",
        "/group edit name:party members:lair",
    ):
        await lair.refuses(lair.boris, step, "“lair” is private")
    thread = await lair.thread()
    assert "“lair” is private" in (await lair.boris("/group copy name:melee from:#table", thread)).text
    assert await stored(lair, "lair") == before
    assert not (await lair.boris("/group hit name:melee who:Boris heal:1")).refused


async def test_the_gm_role_has_the_owners_rights(lair):
    role = lair.table.guild.create_role("Referee")
    referee = lair.newcomer("Vera", roles=[role])
    await lair.refuses(referee, "/group edit name:lair", "is private")
    await lair.gm("/settings gm_role:Referee")
    assert "7919" in json.dumps((await referee("/group edit name:lair")).form)


async def test_a_copy_stays_private_and_never_goes_into_a_public_roster(lair):
    await lair.refuses(lair.anna, "/group edit name:party members:lair", "which anyone can see")
    assert (await lair.anna("/group save name:twin members:lair")).private
    thread = await lair.thread()
    assert figures_in((await lair.gm("/group copy name:melee from:#table", thread)).text) == []
    for copy in await stored(lair, "twin"), await stored(lair, "lair", thread):
        assert copy.private and copy.owner_id == lair.table.player(2).id
    await lair.anna("/group remove name:twin")
    await lair.boris("/group save name:twin members:rat")
    assert not (await stored(lair, "twin")).private


async def test_a_secret_volley_is_no_way_to_count_hit_points(game):
    await game.gm("/group save name:hidden members:ogre ac9 hp7 private:true")
    await game.gm("/group save name:open members:troll ac9 hp7")
    volley = "bonus:30 damage:1 shots:30 secret:true"
    assert "Shots left unfired" in (await game.boris(f"/groupshot group:open {volley}")).text
    assert "Volley of 30" in (await game.boris(f"/groupshot group:hidden {volley}")).content
    assert await hit_points(game, "hidden") == [7]


async def test_a_guess_at_nameless_fighters_gets_the_same_answer_right_or_wrong(game):
    await game.gm("/group save name:mob members:3 enemies hp5 private:true")
    right, wrong = [await game.boris(f"/odds group:mob, 2 enemies hp{hp}") for hp in (5, 6)]
    assert right.text == wrong.text and not right.refused
    await game.refuses(
        game.gm, "/group save name:x members:3 enemies hp5, 2 enemies hp6 private:true", "names"
    )


@pytest.mark.parametrize("slow", [False, True])
async def test_typed_members_are_never_under_a_public_answer(game, monkeypatch, slow):
    """Discord shows a command's options to whoever sees its answer, even while that is only "thinking…"."""
    await game.gm(PARTY)
    monkeypatch.setattr("bot.interactions.admission.Admission.crowded", slow)
    defer, defers = InteractionResponse.defer, []

    async def noting(response, **how):
        defers.append(how["ephemeral"])
        await defer(response, **how)

    monkeypatch.setattr(InteractionResponse, "defer", noting)
    for step in (
        "/group save name:lair members:hag hp5237 private:true",
        "/group edit name:lair members:hag hp6421",
    ):
        assert (await game.gm(step)).private
    assert defers == ([True, True] if slow else [])
    edit = await game.gm("/group edit name:party members:party, Ivan ally")
    assert "Joined the roster: Ivan" in edit.content and not edit.private


async def test_the_practice_page_shows_another_seat_no_figures(game):
    chat = Chat(game.table)
    await chat.command("gm", "/group save name:lair members:hag hp5237 private:true", None)
    await chat.command("gm", "/group show name:lair", None)
    assert figures_in(json.dumps(await chat.view("gm"))) == ["5237"]
    assert figures_in(json.dumps(await chat.view("1"))) == []


async def test_a_forgotten_owners_roster_stays_private_and_passes_to_the_gm(lair):
    before = await stored(lair, "lair")
    await lair.anna("/forget")
    await lair.anna("click Delete my data")
    after = await stored(lair, "lair")
    assert (after.owner_id, after.private, after.roster) == (None, True, before.roster)
    assert after.version > before.version
    await lair.refuses(lair.anna, "/group remove name:lair", "is private")
    assert "7919" in (await lair.gm("/group list")).text
