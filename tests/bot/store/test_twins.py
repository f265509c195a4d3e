"""Rosters and sheets that an earlier version stored as `O'Dell` and as `O’Dell`, on both databases."""

import pytest
from msgspec.structs import replace
from sqlalchemy import column, insert, select, table

from bot.store.address import read_address
from bot.store.database import Conflict
from bot.store.formats import ROSTER, SHEET
from bot.store.records import RosterChange, SavedRoster
from bot.store.schema import migrate, upgrade
from bot.store.sheets import sheet_row
from bot.store.store import Store
from bot.store.tables import rosters, sheets
from rules import crowd, seeded
from rules.fire.model.character import Character, Sheet
from rules.shooting.mustering import muster
from tests.bot.store.test_store import CHANNEL, SERVER, USER, origin

# Each name's roster has so many fighters, and its sheet so many hit points.
FIGURES = {"O'Dell": 2, "O’Dell": 3, "O`Dell": 4, "D’Arcy": 5, "D‘Arcy": 6, "Ka’el": 7, "O'Dell's": 8}

LATER_COLUMNS = ("refers_to", "last_shot", "private", "owner_id")
OLD_ROSTERS, OLD_SHEETS = (
    table(name, *(column(it.name, it.type) for it in today.c if it.name not in LATER_COLUMNS))
    for name, today in (("rosters", rosters), ("sheets", sheets))
)


def roster_of(count):
    return muster(crowd(count), seeded())


def old_roster(name, count, channel=CHANNEL):
    row = {"channel_id": channel, "home_id": SERVER, "key": name.casefold(), "name": name, "members": ""}
    return row | {"saved_at": 1, "version": 1, "roster": ROSTER.pack(roster_of(count))}


def old_sheet(name, hp, user=USER):
    row = {"user_id": user, "home_id": SERVER, "key": name.casefold(), "name": name}
    return row | {"saved_at": hp, "sheet": SHEET.pack(Sheet(hp=hp))}


@pytest.fixture
async def old_store(database_url):
    store = Store(read_address(database_url))
    async with store.database.writing() as connection:
        await connection.run_sync(upgrade, "0005")
        await connection.execute(insert(OLD_ROSTERS), [old_roster(*named) for named in FIGURES.items()])
        await connection.execute(insert(OLD_ROSTERS), old_roster("O’Dell", 9, channel=1))
        await connection.execute(insert(OLD_SHEETS), [old_sheet(*named) for named in FIGURES.items()])
        await connection.execute(insert(OLD_SHEETS), old_sheet("O’Dell", 9, user=1))
    yield store
    await store.database.close()


@pytest.fixture
async def store(old_store):
    await migrate(old_store.database)
    return old_store


async def named(store, name, channel=CHANNEL):
    return (await store.rosters.of(channel)).named(name)


async def count_of(store, name, channel=CHANNEL):
    return (await named(store, name, channel)).roster.group[0].count


async def counts(store):
    return {name: await count_of(store, name.upper()) for name in FIGURES}


async def hit_points(store):
    return {name: (await store.sheets.named(USER, SERVER, name.upper())).hp for name in FIGURES}


async def commit(store, saved, number):
    await store.rosters.commit(origin(number), [saved], RosterChange(saved.name, "edited", (), ()))


async def test_the_migration_changes_nothing_but_keys(old_store):
    async def all_but_keys(*tables):
        queries = (select(*(it for it in one.c if it.name not in ("key", *LATER_COLUMNS))) for one in tables)
        return [set(await old_store.database.rows(query)) for query in queries]

    before = await all_but_keys(OLD_ROSTERS, OLD_SHEETS)
    await migrate(old_store.database)
    assert await all_but_keys(rosters, sheets) == before


async def test_each_twin_is_reached_by_its_own_spelling(store):
    assert await counts(store) == FIGURES
    assert await hit_points(store) == FIGURES


async def test_a_name_without_a_twin_is_reached_by_any_spelling(store):
    assert await count_of(store, "Ka'el") == 7
    assert await count_of(store, "O’Dell’s") == 8
    assert await count_of(store, "O'Dell", channel=1) == 9
    assert await store.sheets.of(1, SERVER) == {"o'dell": ("O’Dell", Sheet(hp=9))}
    with pytest.raises(Conflict):
        await commit(store, SavedRoster("Ka'el", roster_of(2)), 1)


@pytest.mark.parametrize("name", ["O'Dell", "O’Dell"])
async def test_changing_one_twin_leaves_the_others(store, name):
    saved = await named(store, name)
    await commit(store, replace(saved, roster=roster_of(20)), 1)
    assert await counts(store) == FIGURES | {name: 20}
    character = Character(1, name, "A1", Sheet(hp=20), 20)
    await store.database.write(store.database.upsert(sheets, sheet_row(origin(2), USER, character)))
    assert await hit_points(store) == FIGURES | {name: 20}


async def test_a_removed_twin_gives_way_and_the_name_can_be_saved_again(store):
    await commit(store, replace(await named(store, "D‘Arcy"), removed=True), 1)
    assert await count_of(store, "D‘Arcy") == 5
    await commit(store, replace(await named(store, "D’Arcy"), removed=True), 2)
    left = await store.rosters.of(CHANNEL)
    assert left.named("D'Arcy") is None
    await commit(store, SavedRoster("D'Arcy", roster_of(20), left.version_to_replace("D'Arcy")), 3)
    assert await counts(store) == FIGURES | {"D’Arcy": 20, "D‘Arcy": 20}
