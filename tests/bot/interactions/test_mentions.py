import re

import pytest
from sqlalchemy import update

from bot.cards.card import Card
from bot.interactions.mentions import mentions_of, with_mentions
from bot.store.tables import command_syncs
from bot.wording.text import plain

MENTIONS = mentions_of(["fire start", "log", "roll"], {"fire": 10**18, "log": 2})
START = f"</fire start:{10**18}>"


def test_a_bare_english_command_becomes_a_mention_and_a_russian_one_stays_as_its_picker_has_it():
    text = "`/fire start`, `/пожар начать`, `/log`"
    card = with_mentions(Card(text, text, text, [(text, text)], text), MENTIONS)
    assert {card.content, card.description, card.fields[0][1]} == {f"{START}, `/пожар начать`, </log:2>"}
    assert {card.title, card.fields[0][0], card.footer} == {text}, "Discord shows no mention in these"


@pytest.mark.parametrize(
    "text",
    [
        *("`/fire start scene:inn`", "`/fire`", "`/roll`", "`a`/log`b`", "```\n`/log`\n```"),
        *(
            form.format(plain(typed))
            for form in ("{}", "`{}`")
            for typed in ("`/log`", "/log", "\\`/log", "a``/log")
        ),
    ],
)
def test_examples_unknown_ids_and_users_text_stay(text):
    assert with_mentions(Card(text), MENTIONS).content == text


def test_mentions_stop_at_each_limit():
    text = "`/fire start` " * 70
    card = with_mentions(Card(text * 2, description=text * 4, fields=[("a", text)] * 2), MENTIONS)
    assert START in card.content and len(card.content) <= 2000
    assert (
        START in card.description and len(card.description) + sum(len(a + b) for a, b in card.fields) <= 6000
    )
    card = with_mentions(Card("", description=text * 4, fields=[("a", text)]), MENTIONS)
    assert len(card.description) <= 4096 and 1000 < len(card.fields[0][1]) <= 1024


async def test_a_process_that_did_not_sync_knows_the_ids(game):
    bot = game.table.env.bot
    bot.services.mentions = {}
    assert "`/fire start`" in (await game.gm("/fire status")).message.content
    assert not await bot.sync_commands()
    reply = await game.gm("/fire status")
    assert re.search(r"</fire start:\d+>", reply.message.content) and "/fire start" in reply.text
    await game.store.database.write(update(command_syncs).values(ids=None))
    assert await bot.sync_commands(), "a sync from before ids were kept is made again"
