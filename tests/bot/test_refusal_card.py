"""How a refusal's lists are worded."""

import pytest

from bot.cards.refusal import refusal_card
from bot.wording import words
from rules import Refusal


@pytest.mark.parametrize(
    ("refusal", "wording"),
    [
        (Refusal("place-or-room", text="x", rooms=("tack_room", "Bar|Grill")), r"tack room, Bar\|Grill."),
        (Refusal("no-storey", storeys=(-1, 1, 2), roof=2), "cellar, upstairs, roof."),
        (Refusal("which-one", text="x", options=("A1|A2", "B1^1|B2^1")), r"A1\|A2, B1\|B2 upstairs."),
        (Refusal("character-unknown", text="x", names=("*Bo*", "@here")), "\\*Bo\\*, @\u200bhere."),
        (Refusal("character-unknown", text="x", names=()), "Choose from: —."),
    ],
)
def test_a_list_is_joined_translated_and_harmless(refusal, wording):
    assert wording in refusal_card(refusal, words("en")).content
