"""The letters on tokens."""

from bot.pictures.drawing import can_letter
from rules.fire.actions.joining import Leave
from rules.fire.model.character import Character, Sheet
from rules.fire.model.tokens import token_labels
from tests.rules.fire.scenes import by_gm, room, with_boris


def cast(*names):
    scene = room("dry")
    for who, name in enumerate(names, 1):
        scene = with_boris(scene, "A1", who=who, name=name)
    return scene


def labels(scene):
    return list(token_labels(scene.state.characters).values())


def test_a_token_has_letters_and_a_later_namesake_gives_way():
    scene = cast("Mira", "Miller Odo", "анна", "龍", "47", "Guest 3", "Groom 3", "X")
    assert labels(scene) == ["Mi", "MO", "Ан", "XA", "XB", "G3", "Gr3", "X"]


def test_nobodys_letters_change_when_someone_leaves_or_joins():
    scene, _ = by_gm(cast("Mira", "Miller Odo", "Milo"), Leave(), who=1)
    assert labels(scene) == ["MO", "Ml"]
    assert labels(with_boris(scene, "A1", who=4, name="Mo")) == ["MO", "Ml", "XA"]


def test_a_hundred_who_are_named_alike_all_differ():
    crowd = [Character(who, "?" * who, "A1", Sheet(), hp=1) for who in range(1, 101)]
    assert len(set(token_labels(crowd).values())) == 100


def test_the_pictures_can_letter_whatever_a_name_gives():
    for code in range(0x21, 0x600):
        (label,) = token_labels([Character(1, chr(code) * 2, "A1", Sheet(), hp=1)]).values()
        assert can_letter(label) and label[0].isalpha(), (code, label)
