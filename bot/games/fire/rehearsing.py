"""Rehearsing a scene for its GM.

Ten seconds in one job would have every other table's forecast, recap and log refused for waiting. So a rehearsal is a
string of short reports, each of which queues like any other.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from bot.games.caller import Caller
from bot.games.fire.access import FireAccess
from bot.games.services import Services
from bot.parsing.text import within
from bot.worker.jobs.rehearsing import play_games, set_stage
from rules.fire.actions.actor import Archery
from rules.fire.rehearsal.game import Ending
from rules.fire.rehearsal.staging import LARGEST_PARTY, Stage
from rules.refusal import Refusal

SECONDS = 10.0  # of play
LONGEST_SECONDS = 15.0  # with the waits for a turn, and for a worker to start
MOST_GAMES = 1000
SECONDS_A_TURN = 1.25
_AT_ONCE = 2  # in all homes, so that no report waits behind more than two turns


async def rehearse(
    services: Services, caller: Caller, access: FireAccess, party: int
) -> tuple[Stage, list[Ending]]:
    """Play the scene as often as there is time for, for the GM alone. Gives its stage, and how each game ended."""
    access.require_gm()
    within(party, "party", 1, LARGEST_PARTY)
    with _place_to_rehearse(services, caller.origin.home_id):
        stage = await services.work_out(caller, set_stage, access.scene, party)
        return stage, await _play_in_turns(services, caller, stage, access.archery)


@contextmanager
def _place_to_rehearse(services: Services, home_id: int) -> Iterator[None]:
    """Hold one of the few places, of which a home gets one. Refuses at once, as a wait would be a long one."""
    rehearsing = services.homes_rehearsing
    if home_id in rehearsing or len(rehearsing) >= _AT_ONCE:
        raise Refusal("rehearsal-busy")
    rehearsing.add(home_id)
    try:
        yield
    finally:
        rehearsing.discard(home_id)


async def _play_in_turns(services: Services, caller: Caller, stage: Stage, archery: Archery) -> list[Ending]:
    """Take turns at the worker until the time is up. A vast fire gets one, since others wait for its heavy turn."""
    seed = services.new_seed()
    last_turn_by = time.perf_counter() + LONGEST_SECONDS  # the simulator stops the monotonic clock
    seconds_left = SECONDS
    endings: list[Ending] = []
    while True:
        numbers = range(len(endings), MOST_GAMES)
        seconds = min(SECONDS_A_TURN, seconds_left)
        try:
            played, took = await services.report(caller, play_games, stage, archery, seed, numbers, seconds)
        except Refusal as refusal:
            if endings and refusal.reason == "queue-full":  # a long recap has taken the rest of the time
                return endings
            raise
        endings += played
        seconds_left -= took
        time_is_up = seconds_left < took / len(played) or time.perf_counter() > last_turn_by
        if time_is_up or len(endings) == MOST_GAMES or services.heavy_turn.is_held_here:
            return endings
