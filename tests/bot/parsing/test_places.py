from bot.parsing import places
from bot.parsing.names import PLACE_WORDS, character_called
from bot.parsing.squares import read_edges
from bot.parsing.targets import read_targets
from bot.wording import LANGUAGES, words
from rules.fire.model.targets import AUTO, Target
from tests.bot.parsing.samples import TAVERN, cases
from tests.rules.fire.scenes import room, with_boris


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
