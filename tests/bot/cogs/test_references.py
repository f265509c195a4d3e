"""Rosters that are named within a group, or within another roster."""

import asyncio
import json

import pytest

from bot.games import shooting
from bot.games.caller import Caller
from bot.games.rosters import saving, undoing
from bot.games.rosters.history import latest_step_id, with_steps
from bot.games.services import Services
from bot.store.address import read_address
from bot.store.records import Aim, Origin, SavedRoster, Undoable
from bot.store.retention import DAY
from bot.store.schema import migrate
from bot.store.store import Store
from rules import Refusal
from rules.shooting.casualties import Roster
from tests.driver import lay_empty_database
from tests.rosters import hit_points, stored


async def test_a_list_of_rosters_keeps_their_numbers_and_takes_the_damage(sides):
    await sides.gm("/group hit name:raiders who:orc 1, 2, 3, 4 down:true")
    await sides.refuses(sides.boris, "/groupshot group:raiders, party target:orc 4", "“orc 4” is down")
    shot = await sides.boris("/groupshot group:raiders, party target:orc 7 roll:20 damage:3")
    assert shot.content == "🎯 Hits orc 7 for 3"
    assert "N = 6 in the way" in shot.text
    assert await hit_points(sides, "raiders") == [0, 0, 0, 0, 5, 5, 2, 5]
    await sides.gm("click Damage")
    assert "Anna (ally) is hurt" in (await sides.gm("form who:Anna damage:4")).content
    assert await hit_points(sides, "party") == [14, 7, 9]


async def test_one_undo_takes_a_volley_back_from_both_rosters(sides):
    volley = await sides.gm("/groupshot group:raiders, party damage:1 shots:40")
    assert sum(await hit_points(sides, "raiders")) < 40
    assert sum(await hit_points(sides, "party")) < 34
    await sides.gm("/group undo name:party")
    assert await hit_points(sides, "raiders") == [5] * 8
    assert await hit_points(sides, "party") == [14, 11, 9]
    assert "undone already" in (await sides.click(sides.table.gm, volley, "Undo")).text
    await sides.refuses(sides.gm, "/group undo name:raiders", "nothing to undo")


async def test_a_later_change_to_either_roster_holds_a_shared_one_whole(sides):
    await sides.gm("/group save name:melee members:raiders, party")
    both = await sides.gm("/group hit name:melee who:orc 1, Boris damage:2")
    await sides.gm("/group hit name:party who:Boris damage:1")
    assert "later change to “party”" in (await sides.click(sides.table.gm, both, "Undo")).text
    assert (await hit_points(sides, "raiders"))[0] == 3
    await sides.gm("/group undo name:melee")
    await sides.gm("/group undo name:melee")
    assert (await hit_points(sides, "raiders"))[0] == 5
    assert (await hit_points(sides, "party"))[0] == 14


async def test_a_shared_change_is_not_half_undone_when_one_roster_has_forgotten_it(sides, monkeypatch):
    monkeypatch.setattr("bot.games.rosters.history.UNDO_DEPTH", 1)
    await sides.gm("/group hit name:raiders, party who:orc 1, Boris damage:2")
    await sides.gm("/group hit name:raiders who:orc 2 damage:2")
    await sides.refuses(sides.gm, "/group undo name:party", "too old")


def test_the_latest_step_is_the_last_committed_whatever_its_id():
    def with_history(*ids):
        return with_steps(SavedRoster("any", Roster((), ())), [Undoable(step_id) for step_id in ids])

    assert latest_step_id([with_history(10, 9), with_history(10)]) == 9
    assert latest_step_id([with_history(3), with_history(2, 4)]) == 4


async def test_the_dead_stay_down_in_a_roster_that_names_theirs(sides):
    await sides.gm("/group hit name:raiders who:orc 1, 2 down:true")
    melee = await sides.gm("/group save name:melee members:raiders, Ivan hp6 ally")
    assert "standing: #3–8 · down: #1–2" in melee.text
    await sides.gm("/group edit name:raiders members:9 orcs ac6 hp5")
    assert "standing: #3–9 · down: #1–2" in (await sides.gm("/group show name:melee")).text
    assert "melee: raiders, Ivan hp 6 ally" in (await sides.gm("/group list")).text
    await sides.gm("/group reset name:melee")
    assert await hit_points(sides, "raiders") == [5] * 9


@pytest.mark.parametrize("members", ["raiders", "raiders ac4", "raiders hp5, ogre"])
async def test_a_roster_alone_or_with_other_hit_points_is_a_copy(sides, members):
    await sides.gm("/group hit name:raiders who:orc 1 down:true")
    await sides.gm(f"/group save name:reserve members:{members}")
    await sides.gm("/group hit name:reserve who:orc 2 damage:1")
    assert (await hit_points(sides, "reserve"))[:3] == [5, 4, 5]
    assert (await hit_points(sides, "raiders"))[:3] == [0, 5, 5]


async def test_a_reference_keeps_what_is_said_of_it_through_the_form(sides):
    await sides.gm("/group save name:duel members:raiders ac4 size 2, ogre, party enemy")
    await sides.gm("/group edit name:duel")
    card = await sides.gm("form members:raiders AC 4 size 2, party enemy")
    assert "8 orcs AC 4 size 2" in card.text and "(ally)" not in card.text
    await sides.gm("/group edit name:duel members:raiders")
    await sides.gm("/groupshot group:duel target:orc 1 roll:20 damage:1")
    assert (await hit_points(sides, "raiders"))[0] == 4


async def test_a_fighter_who_is_only_typed_takes_no_wound_and_the_card_says_so(sides):
    shot = await sides.gm("/groupshot group:raiders, ogre ac5 hp19 target:ogre roll:20 damage:30")
    assert "only for fighters of a saved roster" in shot.text and "💀" not in shot.text
    assert shot.buttons == ["Shoot again"]
    shot = await sides.gm("/groupshot group:raiders, ogre ac5 hp19 target:orc 1 roll:20 damage:2")
    assert shot.buttons == ["Shoot again", "Undo"]
    await sides.gm("click Undo")
    assert await hit_points(sides, "raiders") == [5] * 8


async def test_a_fallen_fighter_makes_way_for_a_typed_namesake(sides):
    await sides.refuses(sides.gm, "/groupshot group:raiders, party, Dan ac3", "“Dan” is in the roster twice")
    await sides.gm("/group hit name:party who:Dan down:true")
    assert (
        "Hits Dan" in (await sides.gm("/groupshot group:raiders, party, Dan ac3 target:Dan roll:20")).content
    )


async def test_namesakes_in_two_rosters_are_refused_with_the_names_of_both(sides):
    await sides.gm("/group save name:melee members:raiders, party")
    await sides.gm("/group edit name:party members:party, 2 orcs ally")
    await sides.refuses(sides.gm, "/group show name:melee", "“orcs” is in both “raiders” and “party”")
    await sides.gm("/group undo name:party")
    assert not (await sides.gm("/group show name:melee")).refused


async def test_a_roster_is_kept_for_as_long_as_one_that_names_it_is_played(sides):
    await sides.gm("/group save name:melee members:raiders, party")
    await sides.gm("/group save name:spare members:3 rats")
    sides.clock.now += 20 * DAY
    await sides.gm("/group hit name:melee who:orc 1 damage:1")
    await sides.store.retention.sweep(sides.clock.now + 20 * DAY, keep_days=30)
    assert (await sides.store.rosters.of(sides.table.channel.id)).names == ["melee", "party", "raiders"]


async def test_a_forgotten_archers_wounds_stay_and_can_be_undone(sides):
    await sides.boris("/groupshot group:raiders, party target:orc 1 roll:20 damage:2")
    await sides.boris("/forget")
    await sides.boris("click Delete my data")
    assert (await hit_points(sides, "raiders"))[0] == 3
    assert "Player 1" not in (await sides.gm("/log")).files["log.md"].decode()
    await sides.gm("/group undo name:raiders, party")
    assert (await hit_points(sides, "raiders"))[0] == 5


async def test_a_circle_is_refused_however_it_would_close(sides):
    await sides.gm("/group save name:melee members:raiders, party")
    await sides.refuses(sides.gm, "/group edit name:party members:party, melee", "party → melee → party")
    await sides.refuses(sides.gm, "/groupshot group:melee, party", "“party” would be in the group twice")
    await sides.gm("/group remove name:raiders")
    await sides.refuses(sides.gm, "/group save name:raiders members:melee, ogre", "raiders → melee → raiders")
    await sides.gm("/group edit name:melee members:party, troll")
    await sides.gm("/group save name:raiders members:melee, ogre")
    await sides.refuses(sides.gm, "/group undo name:melee", "melee → raiders → melee")
    assert await hit_points(sides, "party") == [14, 11, 9]


async def test_a_reference_to_a_removed_roster_is_refused_until_it_is_mended(sides):
    await sides.gm("/group save name:melee members:raiders, party, ogre hp19")
    shot = await sides.gm("/groupshot group:melee target:ogre roll:20 damage:4")
    assert "still named in: melee" in (await sides.gm("/group remove name:raiders")).content
    for step in (
        "/groupshot group:melee",
        "/odds group:melee",
        "/group show name:melee",
        "/group hit name:melee who:ogre damage:1",
        "/group edit name:melee members:raiders ac4, party",
    ):
        await sides.refuses(sides.gm, step, "“melee” includes the roster “raiders”, which was removed")
    assert "“raiders”, which was removed" in (await sides.click(sides.table.gm, shot, "Shoot")).text
    await sides.gm("/group save name:raiders members:2 wolves")
    assert "2 wolves" in (await sides.gm("/group show name:melee")).text
    assert await hit_points(sides, "melee") == [15]


async def test_shoot_again_never_takes_a_removed_roster_for_a_fighter(game):
    await game.gm("/group save name:ogre members:Grom hp19, 4 goblins")
    await game.gm("/groupshot group:8 orcs, ogre ac5")
    await game.gm("/group remove name:ogre")
    await game.refuses(game.gm, "click Shoot again", "No roster here is called “ogre”")


async def test_references_are_bounded_in_depth_and_size(game):
    await game.gm("/group save name:r1 members:6000 rats")
    for depth in range(2, 6):
        assert not (await game.gm(f"/group save name:r{depth} members:r{depth - 1}, cat #{depth}")).refused
    await game.refuses(game.gm, "/group save name:r6 members:r5, dog", "5 deep")
    await game.refuses(game.gm, "/group save name:r6 members:r1, 6000 mice", "10,000")
    many = ", ".join(f"imp #{number}" for number in range(49))
    await game.refuses(game.gm, f"/group save name:r6 members:r2, {many}", "50 entries")


async def test_copy_brings_a_roster_and_those_that_it_names_with_their_wounds(sides):
    await sides.gm("/group save name:melee members:raiders, party")
    await sides.gm("/group hit name:melee who:orc 1, Anna damage:4")
    thread = await sides.thread()
    card = await sides.boris("/group copy name:MELEE from:#table", thread)
    assert "with its wounds" in card.content and "Undo" not in card.buttons
    await sides.boris("/group hit name:melee who:Anna damage:1", thread)
    assert await hit_points(sides, "party", thread) == [14, 6, 9]
    assert await hit_points(sides, "party") == [14, 7, 9]
    assert (await hit_points(sides, "raiders", thread))[0] == 1

    await sides.boris("/group remove name:melee", thread)
    clash = await sides.boris("/group copy name:melee from:#table", thread)
    assert "has its own “raiders”, so nothing was copied" in clash.text
    assert await stored(sides, "melee", thread) is None
    assert (
        "Saved there: melee, party, raiders"
        in (await sides.boris("/group copy name:x from:#table", thread)).text
    )
    log = json.loads((await sides.boris("/log format:json", thread)).files["log.json"])
    assert log["entries"][0]["record"]["includes"] == ["raiders", "party"]


async def test_copy_needs_a_channel_that_its_user_can_read(sides):
    def without_permissions(payload):
        for channel in payload["data"]["resolved"]["channels"].values():
            channel["permissions"] = "0"

    thread = await sides.thread()
    sides.table.amend = without_permissions
    reply = await sides.boris("/group copy name:party from:#table", thread)
    assert reply.refused and "party" not in reply.text
    assert await stored(sides, "party", thread) is None


@pytest.fixture
async def two_processes(database_url):
    address = read_address(database_url)
    await lay_empty_database(address)
    both = [Services(Store(address), seed=seed) for seed in (1, 2)]
    await migrate(both[0].store.database)
    yield both
    for services in both:
        await services.close()


def caller(number):
    return Caller(Origin(number, 1, 2, number, "archer", 1), "en", "en", True, False, frozenset(), 10**6)


async def test_twenty_shots_at_once_across_rosters_all_count_and_can_all_be_undone(two_processes):
    first = two_processes[0]
    await saving.add_roster(first, caller(101), "trolls", "troll ac4 hp100")
    await saving.add_roster(first, caller(102), "party", "Boris ac2 hp100 ally")
    await saving.add_roster(first, caller(103), "melee", "trolls, party")
    await saving.add_roster(first, caller(104), "brawl", "party, trolls")
    # Each is a hit for 2, or a stray that hits the other fighter for 3.
    ways = [
        (Aim("melee", damage="2"), 20),
        (Aim("brawl", damage="2", by="enemies"), 20),
        (Aim("party, trolls", damage="3"), 9),
        (Aim("trolls", damage="2", by="Boris"), 20),
        (Aim("party", damage="2", by="trolls"), 20),
    ]

    async def left():
        rosters = await first.store.rosters.of(2)
        return [rosters.named(name).roster.health[0][1].hp for name in ("trolls", "party")]

    def shoot(number):
        aim, roll = ways[number % len(ways)]
        services = two_processes[number % 2]
        return shooting.take_shots(services, caller(number), aim, secret=False, roll=roll, stray_roll=20)

    await asyncio.gather(*map(shoot, range(1, 21)))
    assert await left() == [100 - 8 * 2, 100 - 8 * 2 - 4 * 3]
    assert len((await first.store.journal.page(2, 1, 1))[0]) == 24
    await asyncio.gather(*(undoing.undo(two_processes[n % 2], caller(n), "melee") for n in range(21, 41)))
    assert await left() == [100, 100]


async def test_two_edits_at_once_cannot_close_a_circle(two_processes):
    first, second = two_processes
    await saving.add_roster(first, caller(1), "left", "troll")
    await saving.add_roster(first, caller(2), "right", "ogre")
    # Neither commits until both have read.
    both_have_read = asyncio.Barrier(2)
    for services in two_processes:

        async def commit_together(*args, rosters=services.store.rosters, **options):
            del rosters.commit
            await both_have_read.wait()
            await rosters.commit(*args, **options)

        services.store.rosters.commit = commit_together
    results = await asyncio.gather(
        saving.edit_roster(first, caller(3), "left", "left, right"),
        saving.edit_roster(second, caller(4), "right", "right, left"),
        return_exceptions=True,
    )
    assert [result.reason for result in results if isinstance(result, Refusal)] == ["roster-circle"]
    assert sum(len(saved.references) for saved in await first.store.rosters.of(2)) == 1


async def test_an_attack_after_a_rosters_name_is_refused_and_not_dropped(game):
    await game.gm("/group save name:orcs members:4 orcs")
    await game.refuses(game.gm, "/group save name:host members:orcs attack +3 1d6", "saved roster")
