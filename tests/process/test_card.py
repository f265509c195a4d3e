"""The round's one card on the real process: many players at once, edits that fail, restarts, two processes."""

import asyncio
import re

from tests.process import messages
from tests.process.test_faults import round_now, round_on, users


async def seat(discord, players, channel=1):
    """A new fire, and so many players with a character each. Gives their users, by their characters' names."""
    await discord.play("fire start", channel=channel, material="timber", at="A1:B2")
    party = {f"Hero{number:02}": next(users) for number in range(players)}
    discord.players.update(party.values())
    await asyncio.gather(
        *(
            discord.play("character join", channel=channel, user=user, name=name, hp=50, at="outside")
            for name, user in party.items()
        )
    )
    await card_shows(discord, lambda card: marked(card, "⏳") == set(party), channel)
    return party


def marked(card, mark):
    return {name for line in card.text.splitlines() if mark in line for name in re.findall(r"Hero\d\d", line)}


async def card_shows(discord, condition, channel=1):
    try:
        await discord.until(lambda: condition(discord.cards(channel)[-1]))
    except TimeoutError:
        raise AssertionError(f"the card stayed at:\n{discord.cards(channel)[-1].text}") from None
    return discord.cards(channel)[-1]


async def press_done(discord, user, channel=1):
    return await discord.deliver(discord.click(discord.cards(channel)[-1], "Done", user))


async def delayed(discord, interaction, faults, socket=-1):
    """Deliver it, and hold back the next request that `faults` are for. Gives what lets that go."""
    faults.append(delay := messages.Delay())
    await discord.deliver(interaction, socket)
    await asyncio.wait_for(delay.reached.wait(), 60)
    return delay.released.set


async def held(discord, interaction, socket=-1):
    """Deliver it, and wait until its message has come and is being kept back. Gives what lets that go."""
    interaction.hold = messages.Hold()
    await discord.deliver(interaction, socket)
    await asyncio.wait_for(interaction.hold.reached.wait(), 60)
    return interaction.hold.released.set


def pings_so_far(discord):
    return sum(bool(message.pings) for message in discord.public())


async def test_twenty_players_act_at_once_and_one_card_shows_them_all(discord, connect):
    process = await connect()
    party = await seat(discord, 20)
    (card,) = discord.cards()

    # While an edit hangs, its table is answered, and so is another. One more edit then shows all that waited.
    edits = discord.edits[1]
    release = await delayed(discord, discord.click(card, "Done", party["Hero00"]), discord.edit_faults[1])
    for user in list(party.values())[1:9]:
        await (await press_done(discord, user)).acknowledged.wait()
    await discord.play("roll", channel=2, dice="1d6")
    assert (discord.cards(), marked(card, "✅")) == ([card], set())
    release()
    await card_shows(discord, lambda card: len(marked(card, "✅")) == 9)
    assert discord.edits[1] - edits == 2

    await discord.play("fire tick")
    await discord.until(lambda: not card.controls)
    card, posted, edits = discord.cards()[-1], len(discord.public()), discord.edits[1]
    discord.edit_seconds = 0.2
    clicks = [await press_done(discord, user) for user in party.values()]
    await card_shows(discord, lambda card: marked(card, "✅") == set(party))
    process.system.terminate()  # it finishes what is in flight, so nothing can come after this
    assert await process.ended() == 0
    assert len(discord.public()) == posted
    assert marked(card, "✅") == set(party) and not marked(card, "⏳")
    assert all(click.acknowledged.is_set() and not click.messages for click in clicks)
    assert discord.edits[1] - edits < len(clicks)


async def test_an_edit_that_fails_loses_no_action_and_repeats_none(discord, connect):
    await connect()

    async def fail(channel, faults, cards):
        """The card is edited by its token first, and then through the channel. Each fault strikes one try."""
        (hurt, hurt_by), (done, done_by) = (await seat(discord, 2, channel)).items()

        def arrange():
            if faults == [messages.UNKNOWN_MESSAGE]:
                discord.delete(discord.cards(channel)[-1])
            else:
                by_token = discord.cards(channel)[-1].token is not None
                discord.edit_faults[channel].extend(faults if by_token else faults[-1:])

        arrange()
        edit = await discord.play("character edit", channel=channel, user=hurt_by, damage=7)
        await discord.until(lambda: any("43/50" in card.text for card in discord.cards(channel)))
        # Edits take turns, so once this one shows, the failed one is over.
        await discord.play("character edit", channel=channel, name=done, damage=1)
        card = await card_shows(discord, lambda card: "49/50" in card.text, channel)

        click = discord.click(card, "Done", done_by)
        arrange()
        await discord.deliver(click)
        await discord.until(lambda: any(marked(card, "✅") for card in discord.cards(channel)))
        card = discord.cards(channel)[-1]
        assert (marked(card, "✅"), marked(card, "⏳"), card.text.count("43/50")) == ({done}, {hurt}, 1), (
            faults
        )
        assert len(discord.cards(channel)) == cards, faults
        assert [
            (message.private, hurt in message.text) for message in edit.messages if not message.is_card
        ] == [(False, True)]

    await asyncio.gather(
        fail(1, [messages.UNKNOWN_MESSAGE], cards=1),
        fail(2, [messages.TOKEN_EXPIRED], cards=1),
        fail(3, [messages.TOKEN_EXPIRED, messages.FORBIDDEN], cards=3),
        fail(4, [messages.TOKEN_EXPIRED, messages.TOO_MANY_OLD_EDITS], cards=3),
        fail(5, [messages.TOKEN_EXPIRED, messages.LONG_LIMIT], cards=1),
        fail(6, [messages.SHORT_LIMIT], cards=1),
        fail(7, [messages.SERVER_ERROR], cards=1),
    )


async def test_a_kill_between_an_action_and_its_edit_is_made_good_at_the_start(discord, connect):
    process = await connect()
    (first, first_user), (second, second_user) = (await seat(discord, 2)).items()
    (card,), posted = discord.cards(), len(discord.public())
    click = discord.click(card, "Done", first_user)
    await delayed(discord, click, discord.edit_faults[1])
    await process.kill()
    assert not marked(card, "✅")

    await connect()
    await card_shows(discord, lambda card: marked(card, "✅") == {first})
    await discord.deliver(click)  # Discord may send it again
    menu = await (await discord.deliver(discord.click(card, "Move", second_user))).reply()
    pick = await discord.deliver(discord.pick(menu, "", second_user))
    assert (await pick.reply()).id == menu.id
    await press_done(discord, second_user)
    await card_shows(discord, lambda card: marked(card, "✅") == {first, second})
    assert (discord.cards(), len(discord.public()), click.messages) == ([card], posted, [])


async def test_under_auto_two_processes_play_each_round_once(discord, strayfire, database_url):
    processes = [
        await strayfire(
            "run", **discord.settings, DATABASE_URL=database_url, SHARD_COUNT="2", SHARD_IDS=shard
        )
        for shard in "01"
    ]
    await discord.until(lambda: len(discord.sockets) == 2)
    party = await seat(discord, 6)
    await discord.play("fire set", pace="auto")

    # To one process; shared between the two; and to both, as during a deploy.
    for round, ways in enumerate([[(0,)], [(0,), (1,)], [(0,), (1,)], [(0, 1), (1, 0)]], 1):
        card = discord.cards()[-1]
        for number, user in enumerate(party.values()):
            click = discord.click(card, "Done", user)
            for socket in ways[number % len(ways)]:
                await discord.deliver(click, socket)
        await card_shows(discord, lambda card, round=round: round_on(card) >= round)
        await discord.until(lambda round=round: pings_so_far(discord) >= round)

    # One process's edit lands only after the other has played the round. The past card still ends on the newest.
    past = discord.cards()[-1]
    slow, *others = party.values()
    await discord.until(lambda: not any(card.controls for card in discord.cards()[:-1]))
    release = await delayed(
        discord, discord.click(past, "Done", slow), discord.edit_faults[past.id], socket=0
    )
    for user in others:
        await (await discord.deliver(discord.click(past, "Done", user), 1)).acknowledged.wait()
    await discord.until(lambda: pings_so_far(discord) == 5)
    assert past.controls and not marked(past, "✅")
    release()
    await discord.until(lambda: not past.controls)
    assert marked(past, "✅") == set(party)

    # Someone acts in a new round, through either process, before the step that played it has been answered.
    *others, finisher = party.values()
    for round, socket, hp_left in (6, 0, 43), (7, 1, 36):
        for user in others:
            await press_done(discord, user)
        await card_shows(discord, lambda card: len(marked(card, "⏳")) == 1)
        release = await held(discord, discord.command("character done", user=finisher), socket=0)
        edit = await discord.deliver(discord.command("character edit", name="Hero00", damage=7), socket)
        await edit.reply()
        release()
        await discord.until(lambda round=round: pings_so_far(discord) == round)
        card = await card_shows(discord, lambda card, hp_left=hp_left: f"{hp_left}/50" in card.text)
        assert round_on(card) == round

    # With no tick to follow, both processes have edits for one card, and the last must show every action.
    *finishing, last = party
    discord.edit_seconds = 0.05
    for number, name in enumerate(finishing):
        await discord.deliver(discord.click(discord.cards()[-1], "Done", party[name]), number % 2)
    await card_shows(discord, lambda card: marked(card, "✅") == set(finishing))

    assert await round_now(discord) == 7
    for process in processes:
        process.system.terminate()
    assert [await process.ended() for process in processes] == [0, 0]
    *past, card = discord.cards()
    assert [round_on(card) for card in discord.cards()] == list(range(8))
    assert (marked(card, "✅"), marked(card, "⏳")) == (set(finishing), {last})
    assert card.controls and not any(card.controls for card in past)
    assert [sorted(message.pings) for message in discord.public() if message.pings] == [
        sorted(party.values())
    ] * 7
