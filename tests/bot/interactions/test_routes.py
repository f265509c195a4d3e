import pytest

from bot import custom_ids as ids
from bot.app import ROUTES
from bot.interactions.routes import Route, by_name


@pytest.mark.parametrize(
    ("custom_id", "text"),
    [
        (ids.ShootAgain(7, secret=True), "again:7:1"),
        (ids.RosterForm("a:b"), "roster:a:b"),
        (ids.PasteForm(None, "oil", None, "off"), "paste::oil::off"),
        (ids.HelpMenu(), "help"),
    ],
)
def test_an_id_reads_back_as_it_was_built(custom_id, text):
    assert (str(custom_id), type(custom_id).read(text)) == (text, custom_id)


@pytest.mark.parametrize("text", ["next:1", "next:1:2:3", "next:one:2", "next::"])
def test_an_id_with_other_fields_is_not_misread(text):
    with pytest.raises(ValueError):
        ids.NextRound.read(text)


def test_a_second_route_of_the_same_name_is_an_error():
    with pytest.raises(ValueError, match="next"):
        by_name([*ROUTES.values(), Route(ids.NextRound, print, "public")])
