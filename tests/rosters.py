"""Saved rosters for tests: read from a game's database, or made up without one."""

from bot.games.rosters.finding import read_lineup
from bot.store.channel_rosters import ChannelRosters
from bot.store.records import SavedRoster
from rules import seeded
from rules.shooting.mustering import muster


async def stored(game, name, channel=None):
    """A roster as the database has it, or None."""
    return (await game.store.rosters.of((channel or game.table.channel).id)).named(name)


async def hit_points(game, name, channel=None):
    """What each of a roster's own fighters has left, in order."""
    return [health.hp for _, health in (await stored(game, name, channel)).roster.fighters()]


def read_among(text, groups, removed=()):
    """Read a group in a channel that has rosters of these `groups`, by their names."""
    rosters = ChannelRosters().with_changed(
        *(SavedRoster(name, muster(group, seeded())) for name, group in groups.items())
    )
    rosters.removed_names = list(removed)
    return read_lineup(rosters, text).group
