"""Places on several storeys."""

import pytest

from bot.maps.builtin import builtin
from bot.parsing.places import read_door, read_squares, read_way
from bot.parsing.squares import edges_in
from bot.parsing.storeys import storey_called
from bot.parsing.targets import read_targets
from bot.wording import LANGUAGES, words
from bot.wording.places import spelled_out, storey_name, words_for
from rules import Refusal
from rules.fire.model.grid import storey_of

INN = builtin("inn").scene


@pytest.mark.parametrize(
    ("text", "storey", "square"),
    [
        ("C4", 0, "C4"),
        ("C4", 1, "C4^1"),
        ("A1", 1, "A1"),
        ("c4 Upstairs", 0, "C4^1"),
        ("upstairs C4", 0, "C4^1"),
        ("C4 (cellar)", 1, "C4^-1"),
        ("C4 floor 2", 0, "C4^2"),
        ("C4 on the roof", 0, "C4^2"),
        ("C4 ground", 1, "C4"),
        ("С4 2 этаж", 0, "C4^1"),
        ("С4 на 1-м этаже", 1, "C4"),
        ("C4 в подвале", 0, "C4^-1"),
        ("C4^-1", 1, "C4^-1"),
    ],
)
def test_a_square_is_on_its_named_storey_or_the_actors_or_the_ground(text, storey, square):
    assert read_squares(text, INN, storey) == [square]
    assert read_way(text, INN, storey)[0][-1] == {square}


@pytest.mark.parametrize("language", LANGUAGES)
def test_what_cards_write_reads_back(language):
    say = words(language)
    assert [storey_called(storey_name(n, say)) for n in range(-7, 8)] == list(range(-7, 8))
    assert storey_called(storey_name(2, words_for(INN.building, say)), INN.building) == 2
    for edge in INN.building.barriers:
        assert edges_in(spelled_out(edge, say), INN.building) == [edge]


def test_storeys_are_places_wherever_one_is_typed():
    assert set(map(storey_of, read_squares("upstairs", INN))) == {1}
    assert [way[-1] for way in read_way("B4, B4 upstairs, C4", INN)] == [{"B4"}, {"B4^1"}, {"C4^1"}]
    assert read_door("door", INN, "C5^1") == "C4^1|C5^1"
    assert read_door("window upstairs", INN, "C2") == "C1^1|C2^1"
    assert [it.at for it in read_targets("C2 cellar x2", INN)] == ["C2^-1"] * 2


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("floor 5", "no-storey"),
        ("C4 floor 5", "no-storey"),
        ("A1 upstairs", "no-floor"),
        ("Z9 roof", "off-map"),
    ],
)
def test_a_place_that_is_not_there_is_refused(text, reason):
    with pytest.raises(Refusal, match=reason):
        read_squares(text, INN)
