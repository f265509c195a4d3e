"""After a run of faults: what the database holds, against what was asked for and what each channel shows."""

import re
from collections import Counter
from collections.abc import Sequence

from sqlalchemy import select

from bot.store.address import read_address
from bot.store.database import AnyRow
from bot.store.formats import EVENTS
from bot.store.records import StoredFire
from bot.store.store import Store
from bot.store.tables import entries, fires
from tests.process.messages import Message
from tests.process.standin import StandIn

FAILURES = (
    "lost",
    "played twice",
    "played though late",
    "never shown",
    "shown twice",
    "old cards with buttons",
)
# A follow-up that Discord took just before a kill cannot be found again.
_UNKNOWABLE = "shown twice by a follow-up"


async def audit(url: str, discord: StandIn, rounds_asked: dict[int, int]) -> tuple[dict[str, int], list[str]]:
    """Count what went right and wrong over every fire, and describe each channel that failed."""
    failed_channels = []
    found = Counter(
        dict.fromkeys(
            ["ticks in the log", "cards shown", "pings shown", "recaps shown", _UNKNOWABLE, *FAILURES], 0
        )
    )
    store = Store(read_address(url))
    for row in await store.database.rows(select(fires.c.id, fires.c.channel_id)):
        fire = await store.fires.by_id(row.id, row.channel_id)
        steps = await store.database.rows(
            select(entries).where(entries.c.fire_id == row.id).order_by(entries.c.id)
        )
        rounds = _audit_log(found, fire, steps, rounds_asked)
        ended = any(step.kind == "end" for step in steps)
        failures_before = sum(found[name] for name in FAILURES)
        _audit_channel(found, fire, discord.public(row.channel_id), rounds, ended=ended)
        if sum(found[name] for name in FAILURES) > failures_before:
            failed_channels.append(_described(discord, row.channel_id, rounds))
    await store.database.close()
    return dict(found), failed_channels


def _audit_log(
    found: Counter[str], fire: StoredFire, steps: Sequence[AnyRow], rounds_asked: dict[int, int]
) -> list[int]:
    """Check a fire against its log. Gives the round that its start and each of its ticks came to."""
    rounds = [0]
    for tick in (step for step in steps if step.kind == "tick"):
        rounds.append(EVENTS.unpack(tick.record)[-1].round)
        found["ticks in the log"] += 1
        if tick.interaction_id not in rounds_asked:
            found["played though late"] += 1
        elif not 1 <= rounds[-1] - rounds[-2] <= rounds_asked[tick.interaction_id]:
            found["played twice"] += 1
    logged_steps = sum(step.kind in ("tick", "action") for step in steps)
    ahead_of_its_log = fire.version - logged_steps or fire.scene.state.round - rounds[-1]
    found["played twice"] += ahead_of_its_log > 0
    found["lost"] += ahead_of_its_log < 0
    return rounds


def _audit_channel(
    found: Counter[str], fire: StoredFire, shown: list[Message], rounds: list[int], *, ended: bool
) -> None:
    """Check that a channel has one card for each of these rounds, the last round's ping, and any recap."""
    cards = [message for message in shown if message.is_card]
    pings = [message for message in shown if message.pings]
    recaps = [message for message in shown if message.content.startswith("🏁")]
    found["cards shown"] += len(cards)
    found["pings shown"] += len(pings)
    found["recaps shown"] += len(recaps)

    rounds_shown = set(map(_round_of, cards))
    found["lost"] += len(rounds_shown.difference(rounds))
    found["never shown"] += len(set(rounds) - rounds_shown) + (ended and not recaps)
    # An earlier round's ping is rightly dropped if the next round comes first.
    is_awaited = fire.scene.state.pace == "post" and rounds[-1] > 0 and not ended
    found["never shown"] += is_awaited and rounds[-1] not in map(_round_of, pings)

    doubles = [*_superseded(cards), *_superseded(pings), *recaps[:-1]]
    for message in doubles:
        found[_UNKNOWABLE if message.is_follow_up else "shown twice"] += 1
    past = [card for card in cards if card not in doubles and (ended or _round_of(card) < rounds[-1])]
    found["old cards with buttons"] += sum(bool(card.controls) for card in past)


def _round_of(message: Message) -> int:
    return int(re.search(r"Round (\d+)", message.content, re.IGNORECASE)[1])


def _superseded(messages: list[Message]) -> list[Message]:
    """Those for whose round a later one was posted too."""
    latest = {_round_of(message): message for message in messages}
    return [message for message in messages if latest[_round_of(message)] is not message]


def _described(discord: StandIn, channel: int, rounds: list[int]) -> str:
    """A channel that failed, for whoever must find out why."""
    access = "shut" if channel in discord.shut_channels else "open"
    text = f"Channel {channel}, which is {access}, came to round {rounds[-1]}, and has:\n"
    for message in discord.messages[channel].values():
        way = "follow-up" if message.is_follow_up else "answer" if message.token else "channel"
        text += f"  {way:9} {'private' if message.private else ''} {message.content[:50]!r}\n"
    return text
