"""One server's work never stands between another server and its turn."""

import asyncio
import threading
from types import SimpleNamespace

import pytest

from bot.games import services
from bot.games.heavy import HeavyTurn
from bot.worker import turns
from rules import Refusal


def caller_in(home_id):
    return SimpleNamespace(origin=SimpleNamespace(home_id=home_id), waiting=asyncio.Event())


async def test_a_servers_pictures_leave_a_thread_for_others_and_are_never_refused(game, monkeypatch):
    monkeypatch.setattr(turns, "LONGEST_WAIT", 0)
    in_a_thread = game.table.env.bot.services.in_a_thread
    go_on = threading.Event()
    slow = [asyncio.create_task(in_a_thread(1, lambda: go_on.wait(30))) for _ in range(25)]
    await asyncio.sleep(0)
    assert await in_a_thread(2, lambda: "drawn") == "drawn"
    assert not any(task.done() for task in slow)
    go_on.set()
    assert all(await asyncio.gather(*slow))


async def test_heavy_commands_run_one_at_a_time_by_server_even_if_they_fail():
    heavy, order = HeavyTurn(), []

    async def command(home):
        await heavy.take(caller_in(home), "a fire")
        await heavy.take(caller_in(home), "the same fire, loaded again")
        order.append(home)
        await asyncio.sleep(0)
        order.append(home.upper())
        raise Refusal("no-fire")

    await asyncio.gather(*map(command, "aaab"), return_exceptions=True)
    assert "".join(order) == "aAbBaAaA"


async def test_only_a_vast_fire_waits_for_the_heavy_turn_and_a_refusal_changes_nothing(game, monkeypatch):
    await game.gm("/fire start scene:inn people:true")

    async def never_free(*_, **__):
        raise Refusal("queue-full")

    monkeypatch.setattr(HeavyTurn, "take", never_free)
    assert not (await game.gm("/fire tick")).refused
    monkeypatch.setattr(services, "VAST_BYTES", 0)
    for step in "/fire tick", "/fire status", "/log", "/fire start":
        await game.refuses(game.gm, step, "too many long jobs")
    assert not (await game.gm("/groupshot group:5")).refused
    assert (await game.fire()).scene.state.round == 1


@pytest.mark.parametrize("step", ["/fire tick", "/fire status", "/character join name:Boris", "/fire undo"])
async def test_a_vast_fire_plays_though_memory_is_given_back_at_every_turn(game, monkeypatch, step):
    cleared = []
    monkeypatch.setattr("bot.games.heavy.resident_bytes", lambda _: 10**10)
    monkeypatch.setattr("bot.worker.memory.gc.collect", lambda: cleared.append(True))
    monkeypatch.setattr(services, "VAST_BYTES", 0)
    for each in "/fire start", "/fire tick", step:
        assert not (await game.gm(each)).refused
    assert len(cleared) >= 2
