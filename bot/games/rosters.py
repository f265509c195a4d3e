"""Rosters kept for a channel, and groups that name them."""

import re
from difflib import get_close_matches

from bot.games.caller import Caller
from bot.games.services import Services
from bot.parsing.roster import read_group, write_group
from bot.parsing.text import listed, read_name, tidy
from bot.store.first_rosters import read_first_roster
from bot.wording import words
from rules.fire import name_key
from rules.refusal import Refusal
from rules.shooting.group import Group

MOST_ROSTERS = 100

Roster = tuple[str, Group]


async def group_of(services: Services, caller: Caller, text: str) -> Group:
    """A group typed out, in which a saved roster's name stands for its members."""
    typed = name_key(tidy(text))
    saved = {} if typed.isdigit() else await services.store.rosters.of(caller.origin.channel_id)
    if typed in saved:
        return read_first_roster(saved[typed][1])
    if re.fullmatch(r"[^\d,;]+", typed) and (alike := get_close_matches(typed, saved, 1, 0.8)):
        raise Refusal("roster-misspelt", text=text, name=saved[alike[0]][0])
    entries = listed(text)
    if not any(name_key(entry) in saved for entry in entries):
        return read_group(text)
    return read_group(", ".join(saved.get(name_key(entry), ("", entry))[1] for entry in entries))


async def saved_rosters(services: Services, caller: Caller) -> list[Roster]:
    """All of the caller's channel."""
    saved = await services.store.rosters.of(caller.origin.channel_id)
    return [(name, read_first_roster(members)) for name, members in saved.values()]


async def saved_roster(services: Services, caller: Caller, name: str) -> Roster:
    """The one of that name."""
    saved, key = await services.store.rosters.of(caller.origin.channel_id), name_key(read_name(name))
    if key not in saved:
        raise Refusal("roster-unknown", text=name, names=", ".join(it for it, _ in saved.values()) or "—")
    return saved[key][0], read_first_roster(saved[key][1])


async def add_roster(services: Services, caller: Caller, name: str, members: str) -> Roster:
    """Under a name that is not yet taken."""
    title, saved = read_name(name), await services.store.rosters.of(caller.origin.channel_id)
    if title.isdigit():
        raise Refusal("roster-number", text=title)
    if name_key(title) in saved:
        raise Refusal("roster-exists", text=title)
    if len(saved) >= MOST_ROSTERS:
        raise Refusal("too-many-rosters", limit=MOST_ROSTERS)
    return await save_roster(services, caller, title, members)


async def save_roster(services: Services, caller: Caller, title: str, members: str) -> Roster:
    """In place of any of that name."""
    group = await group_of(services, caller, members)
    await services.store.rosters.save(caller.origin, title, write_group(group, words("en")))
    return title, group


async def remove_roster(services: Services, caller: Caller, name: str) -> Roster:
    """Returns what was removed."""
    title, group = await saved_roster(services, caller, name)
    await services.store.rosters.remove(caller.origin.channel_id, title)
    return title, group
