"""What is counted, what is cut short, and what is refused before it is begun."""

import json
import zipfile
from base64 import b64encode
from io import BytesIO

import pytest
from PIL import Image, ImageFile

from bot.games import services
from bot.maps.art import read_art
from bot.store.formats import EVENTS
from bot.store.records import Entry
from bot.worker import jobs
from rules import Refusal, seeded
from rules.budget import Budget, OverBudget, spend
from rules.fire import Summary, place_objects, play_rounds
from rules.fire.actions import dropping
from tests.rules.fire.scenes import room


def test_a_budget_inside_another_is_charged_to_both():
    with Budget(10) as outer:
        with Budget(4):
            spend(4)
        assert outer.spent == 4
        with pytest.raises(OverBudget), Budget(100):
            spend(7)
    spend(10**9)


def test_a_run_that_reaches_its_budget_goes_on_as_if_it_had_not_stopped():
    def play(scene, rounds, **more):
        return play_rounds(scene, seeded, rounds, nonstop=True, **more)

    scene = room("straw", "A1:B2", size=(20, 20))
    (part, first), halt = play(scene, 30, most_work=1000)
    (_, rest), _ = play(part, 30 - part.state.round)
    assert halt == "budget" and 0 < part.state.round < 30
    assert first + rest == play(scene, 30)[0][1]


def test_burning_objects_count_within_a_round_and_are_limited(monkeypatch):
    scene = room("timber", "A1", size=(50, 50))
    scene, _ = place_objects(scene, list(scene.building.tiles), "lamp", seeded(1), alight=True)
    with pytest.raises(OverBudget), Budget(services.WORK_ON_THE_SPOT):
        jobs.tick(scene, Summary(), "seed", 1, [], True)
    monkeypatch.setattr(dropping, "MOST_OBJECTS", 2500)
    with pytest.raises(Refusal, match="map-full-of-objects"):
        place_objects(scene, ["A1"], "lamp", seeded(1))


async def test_a_tick_cut_short_is_committed_and_says_so(game, monkeypatch):
    monkeypatch.setattr(jobs, "WORK_OF_A_TICK", 1)
    await game.gm("/fire start")
    assert (
        "after 1 of 5 rounds: I play a fire this big"
        in (await game.gm("/fire tick rounds:5 nonstop:true")).text
    )
    assert "after 1 round," in (await game.gm("/fire end")).text
    await game.refuses(game.gm, "/groupshot group:3 orcs shots:1000 damage:1000d1000", "to 20 or fewer")


async def test_the_worker_can_play_anything_even_a_change_to_the_building(game, monkeypatch):
    monkeypatch.setattr(services, "WORK_ON_THE_SPOT", 0)
    await game.gm("/fire start size:6x6")
    await game.boris("/character join name:Boris at:A1")
    await game.gm("/fire edit at:F6 to:stone")
    await game.refuses(game.gm, "/fire edit at:F6 to:fire", "F6")
    await game.boris("click Move")
    await game.boris("/character move to:A2")
    assert (await game.character("Boris")).at == "A2"


def test_a_forecast_too_long_for_one_run_is_refused(monkeypatch):
    monkeypatch.setattr(jobs, "WORK_OF_A_RUN", 2000)
    monkeypatch.setattr(jobs, "FORECAST_SECONDS", -1)
    scene = room("timber", "A1:B2", size=(9, 9))
    assert jobs.foresee(scene, 2, "seed").runs == 1
    with pytest.raises(Refusal, match="forecast-too-far"):
        jobs.foresee(scene, 600, "seed")


def test_a_log_is_the_same_plain_or_zipped():
    events = EVENTS.pack(play_rounds(room("straw", "A1:B2", size=(9, 9)), seeded, 9)[0][1])
    entries = [Entry("tick", 0, 1, "Anna", False, False, events, 1, "Barn")] * 3
    for as_data in False, True:
        ((ending, plain),) = jobs.log_files(entries, as_data, "en", 10**7)
        ((_, zipped),) = jobs.log_files(entries, as_data, "en", len(plain) // 2)
        assert zipfile.ZipFile(BytesIO(zipped)).read(f"log.{ending}") == plain
    assert len(json.loads(plain)["entries"]) == 3


def test_thin_art_is_refused_before_it_is_decoded(monkeypatch):
    file = BytesIO()
    Image.new("1", (1, 40_000)).save(file, "PNG")
    monkeypatch.delattr(ImageFile.ImageFile, "load")
    with pytest.raises(Refusal, match="map-art-side"):
        read_art(b64encode(file.getvalue()).decode(), 4, 4)
