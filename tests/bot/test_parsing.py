from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.maps.builtin import builtin
from bot.parsing import places
from bot.parsing.armour import read_ac
from bot.parsing.dice import read_dice, write_dice
from bot.parsing.measures import read_feet, read_gallons, read_size
from bot.parsing.names import PLACE_WORDS, character_called
from bot.parsing.roster import read_group, read_target, write_group
from bot.parsing.sheet import read_gear
from bot.parsing.squares import read_edges
from bot.parsing.targets import read_targets
from bot.wording import LANGUAGES, words
from rules import DiceExpression, Member, Refusal, crowd
from rules.fire.engine.attacks import AUTO, Target
from rules.shooting.group import Fighter
from tests.rules.fire.scenes import alight, room, with_boris

TAVERN = with_boris(alight(builtin("tavern").scene, "H4:I5"), "G4")


def cases(readings):
    return pytest.mark.parametrize(
        ("text", "value"), [(text, value) for value, texts in readings for text in texts]
    )


@cases(
    [
        (DiceExpression(((1, 6),)), ["d6", "D6", "1к6", "1 d 6", "К6", "+d6", "\u200bd6\xa0"]),
        (DiceExpression(((2, 6),), 1), ["2д6+1", "2к6+1", "1 + 2d6"]),
        (DiceExpression(((1, 20),), -2), ["d20 -2", "d20−2", "d20–2", "d20 — 2", "d20+-2", "d20+3-5"]),
        (DiceExpression(((1, 6), (1, 4))), ["d6+d4"]),
        (DiceExpression(((1, 6), (-1, 4))), ["d6-d4"]),
        (DiceExpression(((1, 100),)), ["d%"]),
    ]
)
def test_dice(text, value):
    assert read_dice(text) == value


@cases(
    [
        (
            60,
            [
                "60",
                "60ft",
                "60'",
                "60’",
                "60 ft.",
                "60 футов",
                "20 yd",
                "20 ярдов",
                "18 m",
                "18м",
                "12 squares",
                "12 клеток",
            ],
        ),
        (25, ["7,5 м", "7.5 m"]),
        (59, ["59.9"]),
    ]
)
def test_distance(text, value):
    assert read_feet(text) == value


@cases(
    [
        (6, ["6", "КЗ 6", "ac6", "AC: 6", "leather + shield"]),
        (-2, ["-2", "−2"]),
        (7, ["7[12]", "7 [12]", "leather"]),
        (4, ["aac 15", "AAC15", "кольчуга и щит", "chain and shield"]),
        (3, ["plate", "латы", "Plate mail"]),
        (5, ["кольчуга", "chain"]),
        (9, ["none"]),
        (8, ["shield"]),
    ]
)
def test_shooting_ac(text, value):
    assert read_ac(text) == value


@cases(
    [
        (3, ["3", "3 gal", "10 l", "10 л", "a bucket", "ведро"]),
        (6, ["2 buckets", "2 ведра"]),
        (15, ["5 вёдер"]),
    ]
)
def test_water(text, value):
    assert read_gallons(text) == value


@cases([((12, 10), ["12x10", "12×10", "12х10", "12 10", "12 X 10", "12 на 10"])])
def test_size(text, value):
    assert read_size(text) == value


@cases(
    [
        (crowd(5), ["5", " 5 ", "5 enemies"]),
        ((Member("goblins", 5, plural=True),), ["5 goblins"]),
        ((Member("goblin", 5),), ["goblin x5", "goblin×5", "5x goblin", "goblin (x 5)"]),
        ((Member("гоблин", 5),), ["гоблин х5"]),
        (
            (Member("Goblin", 5, 6),),
            ["Goblin ×5 AC 6", "Goblin ac6 x5", "Goblin x5 (AC 6)", "Goblin x5 aac 13", "Goblin x5 6[13]"],
        ),
        (
            (Member("orc"), Member("Boris", ac=-2, side="ally")),
            ["orc, Boris ac-2 ally", "orc; Boris friend AC −2;", "orc,ally Boris ac -2"],
        ),
        (
            (Member("Борис", ac=5, side="ally"),),
            ["Борис КЗ 5 союзник", "Борис в кольчуге друг", "Борис КД 5 свой", "Борис chain (friendly)"],
        ),
        ((Member(count=5), Member(count=2, side="ally")), ["5, 2 allies", "5 врагов, 2 союзника"]),
        ((Member("Dan"), Member("Daniel")), ["Dan, Daniel"]),
        (
            (Member("Max"), Member("Sally"), Member("Isaac"), Member("guard #2")),
            ["Max, Sally, Isaac, guard #2"],
        ),
    ]
)
def test_groups(text, value):
    assert read_group(text) == value


@pytest.mark.parametrize(
    ("read", "text", "reason"),
    [
        (read_dice, "1d20+6 dex save", "dice-leftover"),
        (read_dice, "1d20 6", "dice-leftover"),
        (read_dice, "4d6k3", "dice-leftover"),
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
        (read_group, "orc, ac6", "roster-entry"),
        (read_group, "orc ac15", "ac-ascending"),
        (read_group, "3 orcs and Boris ally", "roster-and"),
        (read_group, "3 орка + Борис союзник", "roster-and"),
        (read_group, "orc, Boris (ours)", "roster-entry"),
        (read_group, "пять орков", "roster-digits"),
        (read_group, "Boris, ally", "roster-comma"),
        (read_group, "orc, Orc", "roster-twice"),
        (read_group, ", ".join(f"n{n}" for n in range(51)), "roster-limit"),
        (read_gear, "arrows 20", "gear"),
    ],
)
def test_a_misread_is_worse_than_a_refusal(read, text, reason):
    with pytest.raises(Refusal, match=f"^{reason}$"):
        read(text)


def test_a_target_is_one_of_the_enemies_by_name_and_number():
    group = orcs, daniel, goblins, _ = read_group("4 orcs, Daniel, 5 гоблинов, Boris ally")
    assert [read_target(text, group) for text in ("ORC", "orcs #2", "daniel", "гоблин 5")] == [
        Fighter(orcs, 0),
        Fighter(orcs, 2),
        Fighter(daniel, 1),
        Fighter(goblins, 5),
    ]
    for text, reason in [("Dan", "target-unknown"), ("Boris", "target-ally"), ("orc 5", "target-number")]:
        with pytest.raises(Refusal, match=reason):
            read_target(text, group)


@cases(
    [
        (["C4"], ["C4", "c4", "c 4", "С4", "c04"]),
        (["AA12"], ["AA12"]),
        (["B2", "C2", "B3", "C3"], ["B2:C3", "B2-C3", "C3 – B2", "В2:С3"]),
        (["C4", "D4"], ["C4, D4", "C4 D4", "c4;d4;c4"]),
    ]
)
def test_squares(text, value):
    assert places.read_squares(text, room("straw", size=(30, 20))) == value


@cases([(["C4|D4"], ["C4|D4", "d4/c4", "C4 east", "D4 запад"]), (["A0|A1", "B0|B1"], ["A1:B1 north"])])
def test_edges(text, value):
    assert read_edges(text, TAVERN.building) == value


def test_every_place_that_is_offered_can_be_typed_back_in_either_language():
    for say in map(words, LANGUAGES):
        assert places.read_place(say("room.kitchen"), TAVERN) == places.read_place("the Kitchen", TAVERN)
        for word in PLACE_WORDS:
            assert places.read_place(say(f"place.{word}"), TAVERN) == places.read_place(word, TAVERN)


def test_names_may_be_declined_or_shortened_but_not_stretched():
    scene = TAVERN
    for who, name in enumerate(["Маша", "Борис", "Old Tom", "Daniel", "Иван", "Ивана"], 2):
        scene = with_boris(scene, "L9", who=who, name=name)
    found = [character_called(text, scene) for text in ("Машу", "к Борису", "tom", "Ивана", "Dan", "Ивану")]
    assert [it and it.name for it in found] == ["Маша", "Борис", "Old Tom", "Ивана", None, None]
    for typed, meant in [
        ("в кухню", "kitchen"),
        ("на кухне", "kitchen"),
        ("зал", "common room"),
        ("into the smoke", "smoke"),
    ]:
        assert places.read_place(typed, scene) == places.read_place(meant, scene)


def test_the_fires_targets():
    assert read_targets("G5 x2, boris, auto", TAVERN) == [
        *[Target("place", "G5")] * 2,
        Target("character", who=1),
        AUTO,
    ]


def test_a_door_by_its_square_its_room_or_as_the_nearest():
    assert [places.read_door(text, TAVERN, "G4") for text in ("J4", "pantry", "door", "window")] == [
        "I4|J4",
        "K5|K6",
        "I4|J4",
        "F1|F2",
    ]


def test_gear_has_the_hit_points_of_its_kind():
    gear = read_gear("cloak and Longbow, кожаная сумка, sword, spellbook 4 hp")
    assert [(item.hp, item.flammable) for item in gear] == [
        (2, True),
        (5, True),
        (5, True),
        (0, False),
        (4, True),
    ]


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
            assert all(
                words(language)(f"refusal-{refusal.reason}", **refusal.facts) for language in LANGUAGES
            )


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
