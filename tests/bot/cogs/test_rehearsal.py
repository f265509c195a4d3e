"""`/fire forecast party:`, from the command to the card."""

import asyncio

import pytest

from bot.cards import rehearsal as card
from bot.games import services
from bot.games.fire import rehearsing
from bot.wording import words
from bot.worker.jobs.rehearsing import play_games
from rules import Refusal
from rules.fire.actions.actor import USUAL_ARCHERY
from rules.fire.rehearsal.staging import staged
from tests.driver import open_game
from tests.rules.fire.scenes import SWORD, room, with_foe

ORC = "/character join name:Orc foe:True at:A1 hp:1"


@pytest.fixture(autouse=True)
def few_games(monkeypatch):
    """Three games are played however slow the machine is, and are enough for chances."""
    monkeypatch.setattr(rehearsing, "MOST_GAMES", 3)
    monkeypatch.setattr(rehearsing, "SECONDS", 600)
    monkeypatch.setattr(rehearsing, "LONGEST_SECONDS", 600)
    monkeypatch.setattr(card, "FEWEST_RUNS", 3)


@pytest.fixture
async def skirmish(game):
    await game.gm("/fire start size:12x12")
    await game.gm(ORC)
    return game


async def test_the_raid_is_rehearsed_for_the_gm_alone_and_nothing_changes(game):
    await game.gm("/fire start scene:raid")
    before = await game.fire()
    await game.refuses(game.boris, "/fire forecast party:4", "GM")
    await game.refuses(game.gm, "/fire forecast party:13", "party", "1 to 12")
    await game.refuses(game.gm, "/fire forecast party:4 rounds:10", "not both")
    reply = await game.gm("/fire forecast party:1")
    assert reply.private and reply.content.startswith("🔮 A lone hero saves 1 of 10, and is lost")
    assert "MOST OFTEN LOST" in reply.text and "mostly not found" in reply.text
    assert "Played 3 times" in reply.text
    assert await game.fire() == before


async def test_the_card_says_who_played(skirmish):
    await skirmish.boris("/character join name:Boris_the_*Bold*")
    reply = await skirmish.gm("/fire forecast party:3")
    assert reply.content.startswith("🔮 A party of 3 wins in every game")
    assert "2 ordinary heroes" in reply.text and "no entrance" in reply.text
    assert "so no attacks: Boris\\_the\\_\\*Bold\\*" in reply.markdown
    await skirmish.anna("/character join name:Anna attack:+9 1d8")
    reply = await skirmish.gm("/fire forecast party:1")
    assert (
        "A party of 2" in reply.content and "you asked for 1" in reply.text and "ordinary" not in reply.text
    )


async def test_the_ordinary_hero_is_told_in_the_tables_own_terms_and_language(tmp_path):
    async with open_game(f"sqlite:///{tmp_path / 'ru.db'}", "ru") as game:
        for step in "/settings system:bx", "/fire start size:12x12", ORC:
            assert not (await game.gm(step)).refused
        reply = await game.gm("/пожар прогноз отряд:4")
        assert "Отряд из 4 героев побеждает" in reply.content
        assert "4 обычных героя: хиты 14 · КЗ 6 [13] · Дыхание 15 · Смерть 12" in reply.text


async def test_a_fire_with_nobody_in_it_has_nothing_to_rehearse(game):
    await game.gm("/fire start")
    await game.refuses(game.gm, "/fire forecast party:4", "nothing to do")


async def test_a_vast_fire_gets_one_turn_and_too_few_games_give_no_chances(skirmish, monkeypatch):
    monkeypatch.setattr(rehearsing, "SECONDS_A_TURN", 0)
    assert "Played 3 times" in (await skirmish.gm("/fire forecast party:4")).text
    monkeypatch.setattr(services, "VAST_BYTES", 0)
    reply = await skirmish.gm("/fire forecast party:4")
    assert "Too few games" in reply.content and "only one game" in reply.text and "%" not in reply.text


async def test_other_reports_go_between_a_rehearsals_turns_and_a_second_rehearsal_is_refused(
    skirmish, monkeypatch
):
    monkeypatch.setattr(rehearsing, "SECONDS_A_TURN", 0)
    shared = skirmish.table.services
    report, order, others = shared.worker.report, [], []

    async def another_tables():
        await report(0, abs, -1)
        order.append("other")

    async def noted(home_id, job):
        if not order:
            others.append(asyncio.create_task(another_tables()))
            with (
                pytest.raises(Refusal, match="rehearsal-busy"),
                rehearsing._place_to_rehearse(shared, home_id),
            ):
                pass
        endings = await report(home_id, job)
        order.append("turn")
        return endings

    monkeypatch.setattr(shared.worker, "report", noted)
    await skirmish.gm("/fire forecast party:4")
    assert order == ["turn", "other", "turn", "turn"]
    assert not shared.homes_rehearsing


@pytest.mark.parametrize("limit", ["SECONDS", "LONGEST_SECONDS"])
async def test_no_turn_is_taken_once_the_time_is_up(skirmish, monkeypatch, limit):
    monkeypatch.setattr(rehearsing, "SECONDS_A_TURN", 0)
    monkeypatch.setattr(rehearsing, limit, 0)
    assert "only one game" in (await skirmish.gm("/fire forecast party:4")).text


async def test_games_already_played_are_kept_if_the_queue_fills(skirmish, monkeypatch):
    monkeypatch.setattr(rehearsing, "SECONDS_A_TURN", 0)
    turns = []

    async def full_after_two(_, job):
        if len(turns) == 2:
            raise Refusal("queue-full")
        turns.append(job)
        return job()

    monkeypatch.setattr(skirmish.table.services.worker, "report", full_after_two)
    assert "only 2 games" in (await skirmish.gm("/fire forecast party:4")).text
    await skirmish.refuses(skirmish.gm, "/fire forecast party:4", "too many long jobs")


def test_a_game_that_is_too_much_work_is_refused(monkeypatch):
    monkeypatch.setattr("bot.worker.jobs.rehearsing.WORK_OF_A_GAME", 100)
    stage = staged(with_foe(room("stone"), "A1", attack=SWORD), 4)
    with pytest.raises(Refusal, match="rehearsal-too-big"):
        play_games(stage, USUAL_ARCHERY, "seed", range(3), 1)


@pytest.mark.parametrize(
    ("chance", "text"),
    [(0.01, "1 game of 100"), (0.2, "1 game of 5"), (0.42, "4 games of 10"), (0.95, "nearly every game")],
)
def test_a_chance_is_told_in_games(chance, text):
    assert card._how_often(chance, words("en")) == f"in {text}"
