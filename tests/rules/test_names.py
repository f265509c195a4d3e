import pytest

from rules.names import bearers_of, name_key, name_parts


@pytest.mark.parametrize("typed", ["O’Dell", "o‘dell", "OʼDELL", "O´Dell", "O`Dell", "O′Dell", "O＇Dell"])
def test_every_apostrophe_gives_the_same_key(typed):
    assert name_key(typed) == "o'dell"


@pytest.mark.parametrize(
    ("typed", "there", "found"),
    [
        ("o’dell", ["O'Dell", "ODell"], ["O'Dell"]),
        ("o’dell", ["O'Dell", "O’Dell"], ["O’Dell"]),
        ("o'dell", ["O'Dell", "O’Dell"], ["O'Dell"]),
        ("o`dell", ["O'Dell", "O’Dell"], ["O'Dell", "O’Dell"]),
        ("O Dell", ["O'Dell"], []),
    ],
)
def test_the_spelling_matters_only_where_both_are_there(typed, there, found):
    assert bearers_of(typed, there, str) == found


def test_only_a_last_word_of_digits_is_a_number():
    assert name_parts("Old Guest 3") == ("Old Guest", "3")
    assert name_parts("R2") == ("R2", "")
    assert name_parts("7") == ("7", "")
