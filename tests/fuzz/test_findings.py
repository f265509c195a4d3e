"""Inputs that crash a careless parser, or are so large that a quadratic one would run for minutes or for ever."""

import json

import pytest

from bot.maps.reading import read_map
from bot.parsing import places
from bot.parsing.squares import edges_in
from bot.parsing.text import tidy
from bot.store.address import BadAddress, read_address
from rules import Refusal, Scene, plain_room
from tests.bot.maps.samples import DUNGEON, read

HALL = Scene(plain_room(100, 100, "straw"))


@pytest.mark.parametrize("sign", "/`")
def test_a_rule_drawn_above_a_map_is_not_searched_for_comments(sign):
    with pytest.raises(Refusal, match=r"^map-character$"):
        read_map(f"{sign * 5000}\n####\n#s?#".encode())


def test_json_may_start_on_the_line_of_its_fence():
    assert read_map(f"```json {json.dumps(DUNGEON)}```".encode()) == read(DUNGEON)


def test_an_unknown_field_may_look_like_the_decoders_own_message():
    with pytest.raises(Refusal, match=r"^map-field$"):
        read({"strayfire": 1, "`$" * 1_000_000 + "\n": 1})


def test_a_stray_quote_does_not_join_two_rows_of_a_spreadsheet():
    assert read_map(b's,"s\ns,x\n#,#') == read_map(b"s,s\ns,x\n#,#")
    with pytest.raises(Refusal, match=r"^map-character$"):
        read_map(b's,"\ns",x\n#,#')


def test_a_pile_of_accents_is_cut_before_it_is_sorted():
    assert tidy("x" + "\u0301" * 300_000 + "\u0316" * 300_000) == "x" + "\u0301" * 100


@pytest.mark.parametrize("place", ["room", "inside"])
def test_a_place_is_worked_out_once_however_it_is_spelled(place):
    text = ",".join([place, f"to the {place}", place.upper()] * 20_000)
    assert places.read_squares(text, HALL) == places.read_squares(place, HALL)


def test_each_square_of_a_list_is_not_compared_with_each_room():
    rooms = [{"name": "Hall", "cells": [{"i": i, "j": j}]} for i in range(49) for j in range(49)]
    scene = read({"floors": [{"rooms": rooms}]}).scene
    squares = list(scene.building.tiles)[:5000]
    assert places.read_squares(",".join(squares), scene) == squares
    assert places.read_squares("hall 2", scene) == ["D2", "E2", "D3", "E3"]


def test_many_areas_between_bars_are_not_an_edge():
    assert edges_in("A1:CV100|" * 100_000, HALL.building) is None


def test_the_limit_on_areas_holds_for_a_whole_route():
    with pytest.raises(Refusal, match=r"^too-many-areas$"):
        places.read_way(",".join(["A1:CV100 A2:CV100"] * 30), HALL)


def test_a_database_in_nobodys_home_is_a_bad_address():
    with pytest.raises(BadAddress, match="home folder"):
        read_address("sqlite:///~no-such-user/fires.db")
