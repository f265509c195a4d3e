"""Saved rosters for tests: read from a game's database, or made up without one."""

from bot.games.rosters.finding import read_lineup
from bot.practice.script import fields_of, value_in
from bot.store.channel_rosters import ChannelRosters
from bot.store.records import SavedRoster
from rules import seeded
from rules.shooting.mustering import muster

RAIDERS = "/group save name:raiders members:8 orcs ac6 hp5"
PARTY = "/group save name:party members:Boris ac4 hp14 ally, Anna ac5 hp11 ally, Dan ac7 hp9 ally"


async def stored(game, name, channel=None):
    """A roster as the database has it, or None."""
    return (await game.store.rosters.of((channel or game.table.channel).id)).named(name)


async def hit_points(game, name, channel=None):
    """What each of a roster's own fighters has left, in order."""
    return [health.hp for _, health in (await stored(game, name, channel)).roster.fighters()]


def filled(reply):
    """What each field of a form holds as it opens."""
    return {field["custom_id"]: value_in(field) or "" for _, field in fields_of(reply.form)}


def read_among(text, groups, removed=()):
    """Read a group in a channel that has rosters of these `groups`, by their names."""
    rosters = ChannelRosters().with_changed(
        *(SavedRoster(name, muster(group, seeded())) for name, group in groups.items())
    )
    rosters.removed_names = list(removed)
    return read_lineup(rosters, text).group
