from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.cards.refusal import refusal_card
from bot.parsing import places
from bot.parsing.armour import read_ac
from bot.parsing.dice import read_dice
from bot.parsing.measures import read_feet, read_gallons, read_size
from bot.parsing.roster import read_group, read_target, write_group
from bot.parsing.sheet import read_gear
from bot.parsing.squares import read_edges
from bot.parsing.targets import read_targets
from bot.wording import LANGUAGES, words
from bot.wording.dice import write_dice
from rules import Refusal
from tests.bot.parsing.samples import TAVERN


@pytest.mark.parametrize(
    ("read", "text", "reason"),
    [
        (read_dice, "1d20+6 dex save", "dice-leftover"),
        (read_dice, "1d20 6", "dice-leftover"),
        (read_dice, "2d6к1", "dice-leftover"),
        (read_dice, "d6²", "dice-leftover"),
        (read_dice, "d6+", "dice-leftover"),
        (read_dice, "", "dice"),
        (read_dice, "1d0", "dice-zero"),
        (read_dice, "9999999d999999", "dice-limit"),
        (read_dice, "600d6+600d6", "dice-limit"),
        (read_feet, "1,000", "distance"),
        (read_feet, "-10", "distance"),
        (read_feet, "60 miles", "distance"),
        (read_ac, "15", "ac-ascending"),
        (read_ac, "aac plate", "ac"),
        (read_ac, "-21", "ac-limit"),
        (read_gallons, "0", "water"),
        (read_size, "101x5", "size-limit"),
        (read_group, "10001", "group-limit"),
        (read_group, "-5", "roster-entry"),
        (read_group, "1,500 orcs", "group"),
        (read_group, "orc 6", "roster-entry"),
        (read_group, "4 orcs ac6 Boris ally", "roster-entry"),
        (read_group, "2 orcs x3", "roster-entry"),
        (read_group, "ac6, orc", "roster-entry"),
        (read_group, "orc ac15", "ac-ascending"),
        (read_group, "3 orcs and Boris ally", "roster-and"),
        (read_group, "3 орка + Борис союзник", "roster-and"),
        (read_group, "orc, Boris (ours)", "roster-entry"),
        (read_group, "дюжина орков", "roster-digits"),
        (read_group, "Boris, ally", "roster-comma"),
        (read_group, "orc, Orc", "roster-twice"),
        (read_group, ", ".join(f"n{n}" for n in range(51)), "roster-limit"),
        (read_gear, "arrows 20", "gear"),
    ],
)
def test_a_misread_is_worse_than_a_refusal(read, text, reason):
    with pytest.raises(Refusal, match=f"^{reason}$"):
        read(text)


PIECES = [
    *"0159 dDкд%+-−xх×,;:|/#№()[]'.\n",
    "ac",
    "AC ",
    "КЗ",
    "aac",
    " ally",
    "друг ",
    "orc",
    "Boris",
    "C4",
    "plate",
    "enemy",
    "door",
    " ft",
    "kitchen",
    "٣",
    "İ",
]
TYPED = st.one_of(st.text(max_size=30), st.lists(st.sampled_from(PIECES), max_size=10).map("".join))
READERS = [
    *(read_feet, read_gallons, read_size, read_ac, read_gear),
    lambda text: read_target(text, read_group("4 orcs, 3, Boris ally")),
    lambda text: read_edges(text, TAVERN.building),
    lambda text: places.read_door(text, TAVERN, "G4"),
    *(
        lambda text, read=read: read(text, TAVERN)
        for read in (places.read_way, places.read_squares, read_targets, places.read_aim)
    ),
]


@given(TYPED)
def test_any_text_gives_a_value_or_a_refusal_that_has_words(text):
    for read in READERS:
        try:
            read(text)
        except Refusal as refusal:
            assert all(refusal_card(refusal, words(language)).content for language in LANGUAGES)


ENTRY = st.lists(
    st.sampled_from(
        ["orc", "Борис", "2", "x3", "ac6", "ally", "plate", "#2", "enemy", "(", "aac 12", "x", "in", "-"]
    ),
    min_size=1,
    max_size=4,
)


@pytest.mark.parametrize(
    ("read", "write", "likely"),
    [
        (
            read_dice,
            write_dice,
            st.from_regex(r"-?[0-9]?[dк][0-9]{1,2}( ?[+−-] ?[0-9]?d?[0-9]){0,3}", fullmatch=True),
        ),
        (read_group, write_group, st.lists(ENTRY.map(" ".join), min_size=1, max_size=3).map(", ".join)),
    ],
)
@given(data=st.data())
def test_what_a_card_echoes_reads_back_the_same(read, write, likely, data):
    value = None
    with suppress(Refusal):
        value = read(data.draw(st.one_of(likely, TYPED)))
    if value is not None:
        assert [read(write(value, words(language))) for language in LANGUAGES] == [value, value]
