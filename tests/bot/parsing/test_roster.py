import random

import pytest

from bot.parsing.dice import read_dice
from bot.parsing.roster import read_group, read_target, write_group
from bot.wording import LANGUAGES, words
from rules import Member, Refusal, crowd
from rules.shooting.group import Fighter
from tests.bot.parsing.samples import cases
from tests.rosters import read_among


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
        ((Member("orc"), Member("giant")), ["orc, giant"]),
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


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("Boris [ally], Anna-ally, Dan ally!", "Boris ally, Anna ally, Dan ally"),
        ("eleven orcs, тридцать орков, twenty-one rats", "11 orcs, 30 орков, 21 rats"),
        ("One Eye, two-headed troll, R2D2, Al ac5 ally", "One Eye, two-headed troll, R2D2, Al AC 5 ally"),
        ("imp, attack dog, Lawful knight, chain devil", "imp, attack dog, Lawful knight, chain devil"),
        ("ogre ac5 hp 4d8+1 size 2, 5 hp3", "ogre AC 5 hp 4d8+1 size 2, 5 enemies hp 3"),
        ("rat; giant, 1 Chaos", "rat, giant, 1 Chaos"),
        ("imp, giant ac4, troll AC 4 [15]", "imp, 1 giant AC 4, troll AC 4"),
        ("imp; SA, size 2; 2x TT", "imp, SA size 2, TT ×2"),
        ("imp, a ac5, b ac6", "imp, a AC 5, b AC 6"),
        ("4 imps, Dan allies", "4 imps, Dan ally"),
        (
            "2 attack dogs attack +1 1d4 size 2, Dan attack +3",
            "2 attack dogs attack +1 1d4 size 2, Dan attack +3",
        ),
        ("knight full plate ac1, 3 men of Dale ally", "knight full plate AC 1, 3 men of Dale ally"),
        ("orc HD 1 x3, 2 goblins", "orc ×3 hp 1d8, 2 goblins"),
        ("orcs ac4, party ally", "8 orcs AC 4, Boris AC 2 ally, Anna ally"),
        ("Room 3, HEROES", "ogre, Dan ally, 2 imps"),
        ("3 orcs, orc ac5, 1 wolves", "3 orcs, orc AC 5, wolves"),
    ],
)
def test_how_it_is_read(typed, written):
    group = read_among(typed, SAVED, ["wolves"])
    assert write_group(group, words("en")) == written
    assert read_group(written) == group


SAVED = {
    name: read_group(text)
    for name, text in [
        ("orcs", "8 orcs ac6"),
        ("party", "Boris ac2, Anna"),
        ("heroes", "2 imps"),
        ("room 3", "ogre, Dan ally"),
        ("melee", "ogre, Dan ally"),
    ]
}


@cases(
    [
        ("option", ["group:5", "5 distance:60 bonus:4", "4 orcs ac6 damage:1d6", "орк Тайно:True"]),
        (
            "no-comma",
            [
                "4 orcs Boris ally",
                "4 orcs boris ally",
                "4 орка Борис союзник",
                "4 orcs ogre",
                "4 orcs ogre HD 1",
            ],
        ),
        ("inverted", ["3 Rat, Giant AC 7 [12]", "Bear, Grizzly: AC 6, HD 5", "Крыса, гигантская КЗ 7"]),
        ("armour", ["2 guards in ring mail", "knight full plate", "рыцарь в полных латах"]),
        ("ac-twice", ["troll ac6 plate", "troll ac6 aac 15"]),
        ("ac-second", ["troll AC 3/7", "troll ac6 (3)"]),
        ("ac-dash", ["тролль КЗ — 6"]),
        ("allies", ["Boris, Anna allies", "4 imps, Boris ac2, Anna ac4 friends", "Борис, Анна союзники"]),
        ("count-dice", ["1d6 bats", "Bats (2d4): AC 7, HD 1", "2к4 волка"]),
        ("figure", ["Imp: AC 7, HD 1, hp 4/6", "Imp: AC 6.5, HD 1"]),
        ("two-blocks", ["Imp: AC 7, HD 1 Bat: AC 6, HD 2", "4 imps (AC 6; HD 1) or a bat (AC 5; HD 4)"]),
        ("pieces", ["Imp: AC 7, HD 1" + ", bite" * 400]),
        ("field", ["Troll: AC 4, HD 6, stinks", "Bear: AC 6, Att 1 bite, 2 goblins"]),
        ("field", ["Imp: AC 7; ML 7; Psionics none"]),
        ("hp-list", ["4 gnolls AC 5, hp 9, 8, 7", "2 rocs hp 1,200", "2 imps hp 3, 0", "2 imps hp 1d4, 3"]),
        ("heading", ["allies: Boris, Anna"]),
        (
            "comma",
            ["2 guards, AC 5, ally", "2 guards, friendly", "Guards (2): AC 5, ally", "Boris, ac2 ally"],
        ),
        ("digits", ["a dozen orcs", "several orcs", "ogre two orcs", "ally one"]),
        ("and", ["Boris not ally", "4 orcs / Boris ally"]),
        ("entry", ["imp hp 0", "imp hp 1-4", "imp Dmg 1d6 x3", "imp HD 1 3 allies", "imp Att 1 Boris ally"]),
        ("entry", ["imp (AC 6, Dmg 1d6) 3 rats", "imp Dmg 1d6 3 rats", "imp hp 4 (6)", "imp HD 1, rats 3"]),
        ("entry", ["ally imp )", "mail×2", "two x imps", "imp !1 (4hp)"]),
        ("size", ["ogre size 0", "ogre size 21"]),
        ("misspelt", ["orcs, heros", "heros ally", "orc"]),
        ("removed", ["wolves", "ogre, Wolves ac7"]),
        ("both-sides", ["melee ac4"]),
        ("twice", ["orcs, 2 orcs"]),
    ]
)
def test_what_could_be_read_two_ways_is_refused(text, value):
    with pytest.raises(Refusal, match=f"^roster-{value}$") as refused:
        read_among(text, SAVED, ["wolves"])
    assert all(words(it)(f"refusal-roster-{value}", **refused.value.facts) for it in LANGUAGES)


@pytest.mark.parametrize(
    "target",
    [
        *("wolf", "elf", "bowman", "harpy", "man-at-arms", "стрелок", "стрелка", "огра", "огру"),
        *("боец", "черного пса"),
    ],
)
def test_a_target_is_found_across_plurals_and_cases(target):
    names = {
        "2 wolves": ["wolf"],
        "2 elves": ["elf"],
        "2 bowmen": ["bowman"],
        "2 harpies": ["harpy"],
        "2 men-at-arms": ["man-at-arms"],
        "5 стрелков": ["стрелок", "стрелка"],
        "огр": ["огра", "огру"],
        "5 бойцов": ["боец"],
        "чёрный пёс": ["черного пса"],
    }
    (meant,) = (read_group(entry)[0] for entry, forms in names.items() if target in forms)
    assert read_target(target, read_group(", ".join(names))).member == meant


def test_an_ally_is_not_taken_for_an_enemy_in_another_case():
    with pytest.raises(Refusal, match="target-ally"):
        read_target("Александра", read_group("Александр, Александра союзник"))


@pytest.mark.parametrize(
    "text",
    [
        "Orcs (4): AC 6; HD 1; hp 7, 5, 4, 2",
        "4 orcs (AC 6, hp 7, 5, 4, 2), Boris ally",
        "4 orcs ally ac6 size 2 hp 7,5,4,2, ML 8, 3 rats",
        "Орки (4): КЗ 6, хиты 7, 5, 4, 2.",
    ],
)
def test_a_list_gives_each_fighter_their_hit_points(text):
    group = read_group(text)
    assert (group[0].count, group[0].ac, group[0].own_hp) == (4, 6, (7, 5, 4, 2))
    assert all(read_group(write_group(group, words(it))) == group for it in LANGUAGES)


@pytest.mark.parametrize("text", ["4 orcs, ally", "orc x4 ac6, ally ac2", "4 орка, союзник"])
def test_an_ally_after_several_is_one_more(text):
    assert [(it.count, it.side) for it in read_group(text)] == [(4, "enemy"), (1, "ally")]


NAMES = ["orcs", "cave bears", "Boris", "Al", "R2D2", "Max", "Sally", "giant", "Гоблины", "Ася", "mail thief"]
FIELDS = [
    "HD 2+1",
    "ML 8",
    "MV 120' (40')",
    "AL C",
    "Att 1 × bite (1d6)",
    "THAC0 19 [0]",
    "Мораль 7",
    "XP 25",
]


def spelt(pick, name):
    """Known values, and one of the ways to type them."""
    count, ac = pick.choice([1, 1, 3, 12]), pick.choice([None, -2, 0, 5, 9])
    hp, size, ally = pick.choice([None, "4", "2d8+1"]), pick.choice([1, 1, 2]), pick.random() < 0.3
    heads = ["{n} {name}", "{name} x{n}", "{name} ({n})", "{n}× {name}", "{word} {name}"]
    word = pick.choice({1: ["1"], 3: ["three", "трое"], 12: ["Twelve", "двенадцать"]}[count])
    head = pick.choice(heads + ["{name}"] * 9 * (count == 1)).format(n=count, name=name, word=word)
    said = pick.sample(FIELDS, pick.choice([0, 0, 1, 3]))
    if ac is not None:
        said.append(pick.choice([f"ac{ac}", f"AC {ac} [{19 - ac}]", f"КЗ: {ac}", f"aac {19 - ac}"]))
    if hp:
        said.append(pick.choice([f"hp{hp}", f"HP: {hp}", f"хиты {hp}", f"hp {hp} each"]))
    if size > 1:
        said.append(pick.choice(["size 2", "размер 2"]))
    pick.shuffle(said)
    fields = pick.choice([" ", ", ", "; "]).join(said)
    if ally:
        head += pick.choice([" ally", " (friend)", " [ally]", " союзник"])
    text = pick.choice(["{} {}", "{}: {}", "{} ({})", "{}, {}"]).format(head, fields) if said else head
    if not hp and "HD 2+1" in said:
        hp = "2d8+1"
    return (name, count, ac, "ally" if ally else "enemy", hp and read_dice(hp), size), text


def test_known_values_in_any_spelling_come_back_or_are_refused():
    pick, read = random.Random(1), 0
    for _ in range(1000):
        values, texts = zip(
            *(spelt(pick, name) for name in pick.sample(NAMES, pick.randint(1, 4))), strict=True
        )
        text = pick.choice([", ", "; ", "\n"]).join(texts)
        try:
            group = read_group(text)
        except Refusal:
            continue
        read += 1
        assert tuple((it.name, it.count, it.ac, it.side, it.hp, it.size) for it in group) == values, text
        assert all(read_group(write_group(group, words(it))) == group for it in LANGUAGES), text
    assert read > 750
