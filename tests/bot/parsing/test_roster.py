import pytest

from bot.parsing.roster import read_group, read_target
from rules import Member, Refusal, crowd
from rules.shooting.group import Fighter
from tests.bot.parsing.samples import cases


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
