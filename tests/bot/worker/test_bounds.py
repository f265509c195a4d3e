"""What is counted, what is cut short, and what is refused before it is begun."""

import json
import zipfile
from base64 import b64encode
from functools import partial
from io import BytesIO

import pytest
from PIL import Image, ImageFile

from bot.games import services
from bot.maps.art import read_art
from bot.store.formats import EVENTS
from bot.store.records import Entry
from bot.worker.jobs import forecasting, ticking
from bot.worker.jobs.log_files import write_page
from rules import Refusal, seeded
from rules.budget import Budget, OverBudget, spend
from rules.fire.actions.furnishing import PlaceObjects
from rules.fire.engine import dropping
from rules.fire.model.events import Summary
from rules.fire.model.scene import Object
from rules.fire.rounds import play_rounds
from tests.rules.fire.scenes import by_gm, changed, room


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
    scene = changed(scene, objects=dict.fromkeys(scene.building.tiles, (Object("lamp", alight=True),)))
    with pytest.raises(OverBudget), Budget(services.WORK_ON_THE_SPOT):
        ticking.play_tick(scene, Summary(), "seed", rounds=1)
    monkeypatch.setattr(dropping, "MOST_OBJECTS", 2500)
    with pytest.raises(Refusal, match="map-full-of-objects"):
        by_gm(scene, PlaceObjects(["A1"], "lamp"))


async def test_a_tick_cut_short_is_committed_and_says_so(game, monkeypatch):
    monkeypatch.setattr(ticking, "WORK_OF_A_TICK", 1)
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
    monkeypatch.setattr(forecasting, "WORK_OF_A_RUN", 2000)
    monkeypatch.setattr(forecasting, "FORECAST_SECONDS", -1)
    scene = room("timber", "A1:B2", size=(9, 9))
    assert forecasting.make_forecast(scene, 2, "seed").runs == 1
    with pytest.raises(Refusal, match="forecast-too-far"):
        forecasting.make_forecast(scene, 600, "seed")


def test_a_log_is_the_same_plain_or_zipped():
    events = EVENTS.pack(play_rounds(room("straw", "A1:B2", size=(9, 9)), seeded, 9)[0][1])
    entries = [Entry("tick", 0, 1, "Anna", False, False, events, 1, "Barn")] * 3
    for as_data in False, True:
        write = partial(write_page, entries, open_fires=(), roofs={}, as_data=as_data, language="en")
        ((ending, plain),) = write(most_bytes=10**7)
        ((_, zipped),) = write(most_bytes=len(plain) // 2)
        assert zipfile.ZipFile(BytesIO(zipped)).read(f"log.{ending}") == plain
    assert len(json.loads(plain)["entries"]) == 3


def test_thin_art_is_refused_before_it_is_decoded(monkeypatch):
    file = BytesIO()
    Image.new("1", (1, 40_000)).save(file, "PNG")
    monkeypatch.delattr(ImageFile.ImageFile, "load")
    with pytest.raises(Refusal, match="map-art-side"):
        read_art(b64encode(file.getvalue()).decode(), 4, 4)
