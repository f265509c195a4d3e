"""Every command in the manuals, /help and the page's guide is pasted into the page's chat, and must be taken.

A new example is found by itself. It is tried at each of `SETTINGS` until the bot accepts it.
An example, or a step of a setting, may begin with `@dm` or `@server2`, as for `strayfire try`.
"""

import re
from pathlib import Path

import pytest

from bot.games.fire import rehearsing
from bot.practice.chat import Chat
from bot.practice.commands import CommandReader, named, split, subcommands, top_commands
from bot.practice.places import PLACES
from bot.practice.script import addressed
from bot.problem import Problem

ROOT = Path(__file__).parents[3]
# Their steps build on one another, so `test_guide.py` plays them in order.
GUIDES = {"en": ROOT / "docs" / "gm.md", "ru": ROOT / "docs" / "gm.ru.md"}
NAMES = {
    "en": ("Boris", "Anna", "party", "orcs", "melee"),
    "ru": ("Борис", "Анна", "отряд", "орки", "схватка"),
}
_FIRE = [
    ("gm", "/fire start"),
    ("1", "/character join name:{0} at:near"),
    ("gm", "/character join name:{1} at:inside"),
]
_ANNA_DYING = [
    *_FIRE,
    ("gm", "/character edit name:{1} damage:11"),
    ("gm", "/character edit name:{0} at:guest room"),
]
_IN_HIS_ARMS = [
    *_ANNA_DYING,
    ("gm", "/fire set strict:true"),
    ("1", "/character move to:kitchen, hall, pantry carry:{1} open_doors:true"),
]
_TWO_SIDES = [
    ("gm", "/group save name:{2} members:{0} ac4 hp14 ally"),
    ("gm", "/group save name:{3} members:8 orcs ac6 hp5"),
    ("gm", "/group save name:{4} members:{3}, {2}"),
]
# Who sends the example, and what has been done in the channel before it.
SETTINGS = [
    ("gm", []),
    ("gm", _FIRE[:1]),
    ("1", _FIRE[:2]),
    ("1", _FIRE),
    ("gm", _FIRE),
    ("1", _ANNA_DYING),
    ("1", _IN_HIS_ARMS),
    ("gm", _TWO_SIDES),
    ("1", [*_FIRE, ("gm", "/fire set strict:false"), ("gm", "/character edit name:{0} hp:99 alight:true")]),
]
# These need some option, though Discord can mark no one of them as required.
NEED_AN_OPTION = ("character edit", "fire set")
_PATH = re.compile(r"`/\w+/[^`]*`")  # such as `/etc/hosts`, which only looks like a command
_AC = re.compile(r"\{ AC\((\d)\) \}")
_COMMAND = r"(?:@\w+ )*/[^\W\d]"  # how one begins, after any player or place
_EXAMPLE = re.compile(
    rf'`({_COMMAND}[^`\n]*)`|"({_COMMAND}[^"\n]*)"|(?:\.command = |^ *)({_COMMAND}.*)$', re.M
)


def examples(language):
    files = [*ROOT.glob("README*.md"), *(set(ROOT.glob("docs/*.md")) - set(GUIDES.values()))]
    files += [*ROOT.glob("bot/locales/*/help.ftl"), *ROOT.glob("bot/locales/*/practice.ftl")]
    found = {
        "".join(groups)
        for file in files
        for groups in _EXAMPLE.findall(_AC.sub(r"\1", _PATH.sub("", file.read_text(encoding="utf-8"))))
    }
    in_russian = {example for example in found if re.match("/[а-я]", addressed(example).text)}
    return sorted(in_russian if language == "ru" else found - in_russian)


def only_names_something(table, example):
    """Prose may name a group, an option, or a command that needs options. What it names must still exist."""
    typed, given = split(addressed(example).text[1:])
    if (group := named(typed, top_commands(table))) and subcommands(group):
        return not given
    path = CommandReader(table, None).path(typed)
    specs = path[-1].get("options") or []
    assert all(named(name, specs) for name, _ in given), example
    if given:
        return not given[-1][1]
    return (
        any(spec.get("required") for spec in specs)
        or " ".join(spec["name"] for spec in path) in NEED_AN_OPTION
    )


async def refusal_of(chats, seat, step):
    """A player that the step names is passed over, since the settings try each seat that could send it."""
    _, place, text = addressed(step)
    chat = chats[place]
    chat.table.messages.catch_up()
    try:
        await chat.command(seat, text)
    except Problem as problem:
        return str(problem)
    new, edited = chat.table.messages.catch_up()
    if not (new or edited or (await chat.view(seat))["form"]):
        return "no answer"
    await chat.submit(seat, None)
    return next(
        (message.content for message in new if message.ephemeral and message.content.startswith("⚠️")), None
    )


async def open_new_channels(table, name):
    """An empty channel in each place."""
    table.channel = table.guild.create_text_channel(name)
    table.second_server.channel = table.second_server.guild.create_text_channel(name)
    table.env.backend.dm_channels.clear()
    await table.env.settle()


async def test_an_example_is_played_in_the_place_that_it_names(game):
    chats = {place: Chat(game.table, place) for place in PLACES}
    (found,) = _EXAMPLE.findall('strayfire try "@1 @dm /fire start"')
    example = "".join(found)
    assert not await refusal_of(chats, "gm", example)
    assert await refusal_of(chats, "gm", example)
    assert await refusal_of(chats, "gm", "@server2 /fire tick")
    assert not await refusal_of(chats, "gm", "@dm /fire tick")
    await open_new_channels(game.table, "next")
    assert not await refusal_of(chats, "gm", example)


@pytest.mark.parametrize("language", NAMES)
async def test_every_example_can_be_pasted_in_and_works(game, language, monkeypatch):
    monkeypatch.setattr(rehearsing, "MOST_GAMES", 2)
    table = game.table
    chats = {place: Chat(table, place) for place in PLACES}
    await chats["server1"].speak("gm", language)
    played = [example for example in examples(language) if not only_names_something(table, example)]
    assert len(played) > 20
    refused = {}
    for number, example in enumerate(played):
        await open_new_channels(table, f"example-{number}")
        done = []
        for seat, before in SETTINGS:
            for step in (step for step in before if step not in done):
                assert not await refusal_of(chats, step[0], step[1].format(*NAMES[language]))
                done.append(step)
            refused[example] = await refusal_of(chats, seat, example)
            if not refused[example]:
                del refused[example]
                break
    assert not refused
