"""What the worker does. Each job takes and returns plain values, and touches neither Discord nor the database."""

import time
import zipfile
from collections.abc import Sequence
from io import BytesIO

from msgspec import Struct

from bot.cards.log import as_json, as_markdown
from bot.cards.recap import RecapPictures, recap_chart
from bot.pictures.drawing import encoded
from bot.pictures.film import film
from bot.store.formats import EVENTS
from bot.store.records import Entry, Round, Shots
from bot.wording import Language, words
from rules.dice import seeded
from rules.fire import (
    Forecast,
    Scene,
    State,
    Summary,
    Target,
    continued,
    forecast,
    one_future,
    play_rounds,
)
from rules.fire import events as ev
from rules.refusal import Refusal
from rules.shooting.shot import Shot
from rules.shooting.volley import volley

_EVENTS_ON_A_CARD = 800
FORECAST_RUNS = 1000
_FORECAST_SECONDS = 5


class Ticked(Struct, frozen=True):
    """What the store needs of a tick. Its `events` are packed."""

    state: State
    summary: Summary
    events: bytes
    round: Round


def tick(
    scene: Scene,
    summary: Summary,
    seed: str,
    rounds: int,
    targets: Sequence[Target],
    nonstop: bool,
    watchful: bool = False,
) -> Ticked:
    """Each round's dice come from the fire's seed and the round's number, so undoing a tick does not change them."""
    (after, events), halt = play_rounds(
        scene, lambda round: seeded(seed, "round", round), rounds, targets, nonstop=nonstop, watchful=watchful
    )
    played = after.state.round - scene.state.round
    last: Sequence[ev.Event] = [event for event in events if event.round == after.state.round]
    if len(last) > _EVENTS_ON_A_CARD:
        last = [event for event in last if not isinstance(event, ev.ObjectDamaged | ev.Scorched)][
            -_EVENTS_ON_A_CARD:
        ]
    told = Round(tuple(last), played, rounds, halt, continued(Summary(), events) if played > 1 else None)
    return Ticked(after.state, continued(summary, events), EVENTS.pack(events), told)


def summed_up(steps: Sequence[bytes]) -> Summary:
    """What happened in these steps."""
    summary = Summary()
    for events in map(EVENTS.unpack, steps):
        summary = continued(summary, events)
    return summary


def great_volley(shot: Shot, count: int, seed: str) -> Shots:
    return Shots(shot, volley(shot, count, seeded(seed)))


def foresee(scene: Scene, rounds: int, seed: str) -> Forecast:
    """A vast fire or a long look gets fewer runs."""
    dice, deadline = seeded(seed), time.process_time() + _FORECAST_SECONDS
    futures = [one_future(scene, rounds, dice)]
    while len(futures) < FORECAST_RUNS and time.process_time() < deadline:
        futures.append(one_future(scene, rounds, dice))
    return forecast(futures, rounds)


def recap(
    end: Scene, opening: State, steps: Sequence[bytes], art: bytes | None, language: Language, most_bytes: int
) -> RecapPictures:
    events, say = [event for step in steps for event in EVENTS.unpack(step)], words(language)
    chart = encoded(recap_chart(events, say))
    return RecapPictures(film(end, opening, events, art, say, most_bytes - len(chart)), chart)


def log_files(
    entries: Sequence[Entry], as_data: bool, language: Language, most_bytes: int
) -> list[tuple[str, bytes]]:
    """Each file's ending and content: one plain file if it fits, else zipped, else split and zipped."""
    ending, content = ("json", as_json(entries)) if as_data else ("md", as_markdown(entries, words(language)))
    if len(content) <= most_bytes:
        return [(ending, content)]
    archive = BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as zipped:
        zipped.writestr(f"log.{ending}", content)
    if archive.tell() <= most_bytes:
        return [("zip", archive.getvalue())]
    if len(entries) == 1:
        raise Refusal("log-too-big")
    halves = entries[: len(entries) // 2], entries[len(entries) // 2 :]
    return [file for half in halves for file in log_files(half, as_data, language, most_bytes)]
