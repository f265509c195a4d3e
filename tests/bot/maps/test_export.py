import msgspec

from bot.maps import art
from bot.maps.export import write_export
from bot.maps.reading import read_map
from tests.bot.maps.samples import played, png


def test_an_export_comes_back_whole_and_its_art_unchanged():
    plan = msgspec.structs.replace(played(), art=art.read_art(png(), 14, 12))
    assert read_map(write_export(plan)) == plan
