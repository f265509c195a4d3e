"""Lines in the styles of rule books. The creatures' figures are made up."""

import pytest

from bot.cards.refusal import refusal_card
from bot.parsing.dice import read_dice
from bot.parsing.roster import KnownNames, read_group, read_parts, write_group
from bot.wording import LANGUAGES, words
from rules import Refusal, seeded
from rules.shooting.group import Attack
from rules.shooting.references import Reference
from rules.systems import ARTICLES, SYSTEMS

# The line | name | count | AC | hit points
LINES = """
Orc (6): AC 6 [13], HD 1, hp 4, ML 8 | Orc | 6 | 6 | 4
Bog imp: AC 7 [12], HD 1-1 (3hp), Att 1 × spear (1d6), THAC0 19 [0], MV 60' (20'), ML 7 | Bog imp | 1 | 7 | 3
Moor cat AC 6 [13], HD 3+2 (15hp), Att 2 × claw (1d3), 1 × bite (1d6), THAC0 16 [+3] | Moor cat | 1 | 6 | 15
4 Wights: AC 5 [14], HD 3* (13hp), SV D12 W13 P14 B15 S16 (3), ML 12, AL Chaotic, XP 50 | Wights | 4 | 5 | 13
Raider (9): AC 7 [12], ML 6 (8 with leader), XP 10 (leader: 20, chief: 75), NA 2d4 (1d6 × 10), TT D | Raider | 9 | 7 |
Wyrm: AC -1 [20], HD 10** (45hp), MV 90' (30') / 240' (80') flying, XP 2,300 | Wyrm | 1 | -1 | 45
Wyrm: AC −2 [21], HD 11, AL Neutral | Wyrm | 1 | -2 | 11d8
Rats ×12: AC 9 [10], HD ½ (2hp), ML 5 | Rats | 12 | 9 | 2
Bats (20): AC 6 [13], HD 1hp, ML 6 | Bats | 20 | 6 | 1
Acolyte: AC 2 [17], HD 1 (4hp), Att 1 × mace (1d6 or by weapon), AL Any | Acolyte | 1 | 2 | 4
6 orcs AC 6, Chaotic | orcs | 6 | 6 |
Orc AC6, HD1, HP4, ML8 | Orc | 1 | 6 | 4
Goblin: AC 6 | Goblin | 1 | 6 |
**Goblin**: AC 6, ML 7 | Goblin | 1 | 6 |
**Goblin:** AC 6, ML 7 | Goblin | 1 | 6 |
2 *Goblins* AC 6, ML 7 | Goblins | 2 | 6 |
Goblin - AC 6, HD 1-1 | Goblin | 1 | 6 | 1d8-1
Goblin. AC 6. HD 1. hp 3. | Goblin | 1 | 6 | 3
5 bandits (AC 7, HD 1, hp 4 each, #AT 1, D 1-6, MV 120' (40'), Save F1, ML 8, AL C) | bandits | 5 | 7 | 4
Ogre (AC 5, HD 4+1, hp 19, #AT 1, D 1d10, Save F4, ML 10) | Ogre | 1 | 5 | 19
3 ghouls: AC 6; HD 2*; hp 9; MV 90' (30'); #AT 3; D 1-3/1-3/1-3; ML 9 | ghouls | 3 | 6 | 9
Guards (4): AC 4 (chain and shield), HD 1, hp 5 | Guards | 4 | 4 | 5
Hermit: AC 9, HD 2, Save As: Cleric 2, Morale: 7, Alignment: Lawful | Hermit | 1 | 9 | 2d8
Boar; Armor Class: 7; Hit Dice: 3; Move: 90' (30'); Attacks: 1 tusk; Damage: 2-8 | Boar | 1 | 7 | 3d8
8 kobolds, AC 7, HD 1/2, Move 6" | kobolds | 8 | 7 | 1d4
Troll: AC 4, Move 12", HD 6+3, % in Lair 50 | Troll | 1 | 4 | 6d8+3
30 brigands, AC 6, 1 HD, 4 hp | brigands | 30 | 6 | 4
Gnoll, 2 HD, AC 5, 9 hp, 1 attack | Gnoll | 1 | 5 | 9
10 pikemen in chain, HD 1, Neutral | pikemen | 10 | 5 | 1d8
Hero: AC 2, HD 4, Law | Hero | 1 | 2 | 4d8
4 gnolls (AC 5; MV 9"; HD 2; hp 9; #AT 1; D 2-8; AL CE) | gnolls | 4 | 5 | 9
Spider: AC 4; MV 3"*12"; HD 4+4; hp 22; #AT 1; Dmg 2-8; SA poison, web; ML 13 | Spider | 1 | 4 | 22
Shade: AC 7; HD 3+3; THAC0 17; SD +1 weapon to hit; MR 10%; SZ M; XP 420 | Shade | 1 | 7 | 3d8+3
Hobgoblins (7): AC 5; MV 9; HD 1+1; hp 6 each; THAC0 19; Dmg by weapon; AL LE | Hobgoblins | 7 | 5 | 6
Ettin: AC 3; HD 10; #AT 2; Dmg 2d8/3d6; SZ H (13' tall); ML 14; XP 3,000 | Ettin | 1 | 3 | 10d8
Zealot: AC 10; HD 1; hp 3; Int Low; AL NE | Zealot | 1 | 10 | 3
Knight: AC 0; Level 7; hp 44; Lawful Good | Knight | 1 | 0 | 44
2 harpies: AC 7, MV 6, Fly 15, HD 3, hp 14 | harpies | 2 | 7 | 14
Orc: HD 1; AC 6[13]; Atk 1 spear (1d6); Move 9; Save 17; AL C; CL/XP 1/15; Special: None. | Orc | 1 | 6 | 1d8
Bugbears (3): HD 3+1; HP 15; AC 5[14]; Atk bite (2d4) or weapon (1d8+1); Move 9 | Bugbears | 3 | 5 | 15
Owl beast: HD 5; AC 5[14]; Atk 2 claws (1d6), bite (2d6); Move 12; Save 12 | Owl beast | 1 | 5 | 5d8
Gargoyle: HD 4; AC 5[14]; Move 9 (Fly 15); Special: flies, hard skin; CL/XP 6/400 | Gargoyle | 1 | 5 | 4d8
Lich: HD 12; AC 0[19]; Save 3; CL/XP 15/2,900 | Lich | 1 | 0 | 12d8
Skeleton x8: HD 1; AC 8 [11]; Atk weapon (1d6); XP 15 | Skeleton | 8 | 8 | 1d8
Wolf: HD 2+2, AC 7 (12), Move 18 | Wolf | 1 | 7 | 2d8+2
Wolf: HD 2+2, AC 7/12 | Wolf | 1 | 7 | 2d8+2
Wolf: AC 7, AAC 12, HD 2 | Wolf | 1 | 7 | 2d8
Orcs (4) [AL C, MV 120' (40'), AC 6, HD 1, #AT 1, DG 1d6, SV F1, ML 8] | Orcs | 4 | 6 | 1d8
Morlock (5): AL C, MV 120' (40'), AC 8, HD 1, hp 5, #AT 1 (weapon), DG 1d6, ML 9 | Morlock | 5 | 8 | 5
Ooze: No. Enc.: 1 (1); Alignment: Neutral; Armor Class: 8; Hoard Class: None; XP: 80 | Ooze | 1 | 8 |
Toad [AL N, AC 7, HD 2+2, hp 11, #AT 1, DG 1d4+1, SV F1] | Toad | 1 | 7 | 11
6 Orcs: AAC 14, HD 1, #At 1, Dam 1d8, Mv 40', Sv F1, Ml 8 | Orcs | 6 | 5 | 1d8
Stirge: AAC 13, HD 1*, #At 1 bite, Dam 1d4 + 1d4/round, Mv 10' Fly 60', Sv F1, Ml 9, HP 5 | Stirge | 1 | 6 | 5
2 Lizard Men: AAC 15, HD 2, #At 1, Dam 1d6+1, Mv 20' Swim 40', XP 75 each | Lizard Men | 2 | 4 | 2d8
Ogre AC 5 HD 4+1 hp 4d8+1 MV 90 ML 10 | Ogre | 1 | 5 | 4d8+1
Thug: AC 8, Hit Points 9 (2d8), Speed 30 ft. | Thug | 1 | 11 | 9
Гоблины (12): КЗ 7, хиты 3 | Гоблины | 12 | 7 | 3
6 орков КЗ 6, хаотичные | орков | 6 | 6 |
Орк: КД 6 [13], КХ 1 (4 хп), Атака 1 × топор (1к6), Мораль 8, Опыт 10 | Орк | 1 | 6 | 4
Огр (КЗ 5, ХД 4+1, хиты 4к8+1, Урон 1к10, БД 10) | Огр | 1 | 5 | 4к8+1
Скелеты (8): КБ 7; КХ 1; ОЗ 4; Скорость 60 футов; Мировоззрение: Хаос | Скелеты | 8 | 7 | 4
Упырь: Класс защиты 6, Кости хитов 2, Атаки: 2 когтя (1к3), укус (1к3), МВ Х | Упырь | 1 | 6 | 2d8
3 волка, КЗ 7, 2 КХ, 9 хитов | волка | 3 | 7 | 9
Тролль — КЗ 4, КХ 6+3, Спасброски В6, Особое: регенерация | Тролль | 1 | 4 | 6d8+3
Стражники х4: ВКЗ 14, хп 5 у каждого, законные | Стражники | 4 | 5 | 5
Troll: AC 4, HD 6, hp 30, 2 claws, 1 bite | Troll | 1 | 4 | 30
Troll: AC 4, HD 6, regenerates, ML 10 | Troll | 1 | 4 | 6d8
Orcs (6): AC 6, hp 4, short bow, 10 gp each | Orcs | 6 | 6 | 4
Raider: aac 14 (11), HD 1, hp 4 | Raider | 1 | 5 | 4
Raider: AC 7 (6 with shield), AC 9 asleep, HD 1 | Raider | 1 | 7 | 1d8
Newt: AC 8, HD 1 HP | Newt | 1 | 8 | 1
Raider Armor Class 8 Hit Points 13 (3d8) Speed 20 ft. | Raider | 1 | 11 | 13
4 Bandits (AC 7; HD 1; hp 5; #AT 1; D spear or club) | Bandits | 4 | 7 | 5
Warden (Ftr2): HP 9; AC 5[14] | Warden | 1 | 5 | 9
Ogre: AC 5, hp 19, TT C + 1,000gp | Ogre | 1 | 5 | 19
Mire wisp*: AC 17 ‡, HD 2* (+2), #At 1 touch, Dam 1d4 + 1 point Wisdom, Ml 9 | Mire wisp | 1 | 2 | 2d8
Moth, Giant (5): AC 8 [11], HD 1-4 hp, ML 6 | Giant Moth | 5 | 8 | 1d4
Una, Lawful female gnome (AC 6; MV 6"; F2; hp 7; S 9, D 16; XP 31) | Una | 1 | 6 | 7
Sentry 2 (AC 5; HD 1; hp 6; XP 18) 3 gold marks, 9 silver bits, 4 copper pieces | Sentry #2 | 1 | 5 | 6
Reed eel: AC 7, HD 3 to 5, ML 7 | Reed eel | 1 | 7 |
Pike lord: HD 4 hp 17 AC 3, SA its mate has AC 6, lay on hands (8hp), spells (2), ML 9 | Pike lord | 1 | 3 | 17
Kiln imp: AC 6, HD 1, Dmg 1d4+1 (x2), NA 1d6 × 10, THAC0 19 [0] | Kiln imp | 1 | 6 | 1d8
Burrower AC 15, 12 while prone, hp 20, Speed 30 ft. | Burrower | 1 | 4 | 20
Водяной: КЗ 5, КХ 3, хиты 14 | Водяной | 1 | 5 | 14
Леший: КЗ 5, КХ 3, хиты 14, 2 когтя, короткий лук, 10 зм | Леший | 1 | 5 | 14
"""


@pytest.mark.parametrize("row", LINES.strip().splitlines())
def test_a_stat_line_is_one_entry(row):
    line, name, count, ac, hp = map(str.strip, row.split("|"))
    (member,) = group = read_group(line)
    assert (member.name, member.count, member.ac, member.side) == (name, int(count), int(ac), "enemy")
    assert member.hp == (read_dice(hp) if hp else None)
    assert [read_group(write_group(group, words(language))) for language in LANGUAGES] == [group, group]
    for separator in (", ", "; ", "\n"):
        others = ["2 elves ac5 ally", line, "Boris ac2 ally"]
        assert read_group(separator.join(others)) == tuple(read_group(it)[0] for it in others)


BLOCKS = {
    "Fen Stalker AC 6 hp 19 attack +4 1d8+2": """Fen Stalker
        Medium monstrosity (reptile), neutral evil
        Armor Class 13 (natural armor)
        Hit Points 19 (3d8 + 6)
        Speed 30 ft., swim 20 ft.
        STR DEX CON
        14 (+2) 12 (+1) 15 (+2)
        Damage Resistances cold; bludgeoning, piercing
        Languages Common, Goblin
        Challenge 1 (200 XP)
        Reed Net. While an ally stands near, it may cast a net of reeds (AC 10; hp 4; burns easily).
        Actions
        Gaff. Melee Weapon Attack: +4 to hit, reach 10 ft., one target. Hit: 6 (1d8 + 2) piercing damage.
        Dart. Ranged Weapon Attack: +3 to hit, range 20/60 ft., one target. Hit: 3 (1d4 + 1) piercing damage.""",
    "Slag Hound AC 2 hp 22 attack +5 1d6+3": """Slag Hound
        Medium Magical Beast (Fire)
        Hit Dice: 3d10+6 (22 hp)
        Speed: 30 ft. in barding; base speed 40 ft.
        Armor Class: 17 (+1 Dex, +6 natural), touch 11, flat-footed 16
        Base Attack/Grapple: +3/+5
        Attack: Bite +5 melee (1d6+3/19–20)
        Feats: Alertness, Run
        Organization: Solitary, pair, or pack (3–8)
        Advancement: 4–6 HD (Medium); 7–9 HD (Large)
        Level Adjustment: —""",
    "Amber Beetle AC 4 hp 2d8+1 attack 2d4": """Beetle, Amber
        No. Enc.: 1d6 (2d6)
        Armor Class: 4
        Hit Dice: 2+1
        Attacks: 1 (bite)
        Damage: 2-8
        Morale: 8
        Hoard Class: VI""",
    "Toll Keeper AC 6 hp 11 attack 1d6": """Toll Keeper (Ftr2): HP 11; AC 6[13]; Atk staff (1d6); Move 12.
        Equipment: leather armor, black leather cap, 3 daggers, lantern, 2d4sp.""",
    "Болотник AC 7 hp 9 attack +3 1d6+1": """Болотник
        • Маленький? Гуманоид, хаотично-злой
        • Класс Доспеха 12
        • Хиты 9 (2к6 + 2)
        • Скорость 25 футов, плавая 30 футов
        Острога. Рукопашная атака: +3 к попаданию, одна цель. Попадание: Колющий урон 4 (1к6 + 1).""",
    "3 Ditch Rats AC 6 attack 1d4 hp 3, 1, 2": """3 Ditch Rats: AC 13, HD 1d4 HP, #At 1 bite, Dam 1d4, Ml 8
        HP 3 ☐☐☐
        1 ☐
        2 ☐☐""",
}


@pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)
@pytest.mark.parametrize("line_end", ["\n", " "], ids=["in a form", "in an option"])
def test_whole_blocks_are_read_alike_in_every_system_and_their_echo_reads_back(system, line_end):
    blocks = [block.replace("\n", line_end) for block in BLOCKS.values()]
    if line_end == " ":
        blocks = [block.replace("•", "") for block in blocks]
    group = read_group("\n\n".join([*blocks, "2 wolves", "Boris ally"]), system)
    assert write_group(group, words("en")) == ", ".join([*BLOCKS, "2 wolves", "Boris ally"])
    for language in LANGUAGES:
        assert read_group(write_group(group, words(language, system.name)), system) == group


@pytest.mark.parametrize(
    ("line", "where_it_descends", "where_it_ascends"),
    [
        ("Imp: AC 7, HD 1", 7, 12),
        ("Imp: AC 7 [12], HD 1", 7, 7),
        ("Imp: AC 7 (12), HD 1", 7, 7),
        ("Imp: AC 12 (7), HD 1", 7, 7),
        ("Imp: AC 7, THAC0 19", 7, 7),
        ("Imp: AC 10; #AT 1", 10, 10),
        ("Imp: AC -1", -1, -1),
        ("Imp: AC 12", 7, 7),
        ("Imp: AC 9, touch 9, hp 4", 10, 10),
    ],
)
def test_a_books_marks_tell_which_way_an_ac_runs_or_else_the_system_does(
    line, where_it_descends, where_it_ascends
):
    for system in SYSTEMS.values():
        (member,) = read_group(line, system)
        assert member.ac == (where_it_ascends if system.shot_ac_ascends else where_it_descends)


@pytest.mark.parametrize(
    ("fields", "bonus", "damage"),
    [
        ("Att 2 × claw (1d3 + 1), 1 × bite (1d8), THAC0 17 [+2]", 2, "1d3+1"),
        ("THAC0 20; #AT 1; Dmg 2-7", -1, "1d6+1"),
        ("#AT 2; D 3-12/1-4", None, "3d4"),
        ("Atk +1 sword (1d8+1)", None, "1d8+1"),
        ("AB +2, Dam 1d6 or by weapon", 2, "1d6"),
        ("THAC0 18, Dmg by weapon", 1, None),
        ("THAC0 18, Dam 1d4 + 1 point of Strength", 1, None),
        ("Speed 5 ft. Nip. +0 to hit, reach 5 ft. Hit: 1 piercing damage.", 0, "1"),
    ],
)
def test_the_first_attack_is_kept_as_far_as_it_is_plain(fields, bonus, damage):
    (member,) = group = read_group(f"Imp: AC 7, {fields}")
    assert member.attack == Attack(bonus, damage and read_dice(damage))
    assert all(read_group(write_group(group, words(language))) == group for language in LANGUAGES)


def test_an_attack_with_more_damage_than_its_dice_is_left_out():
    line = (
        "Asp: AC 12, Speed 20 ft. Bite. +4 to hit, reach 5 ft. Hit: 3 (1d4 + 1) plus 7 (2d6) poison damage."
    )
    assert read_group(line)[0].attack is None


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("Imp: AC 7, HD 1, Att 1 bite; 3 bats", "Imp AC 7 hp 1d8, 3 bats"),
        ("Imp: AC 7, Att 1 bite, claw, ML 7, 2x bat, Dan plate", "Imp AC 7, bat ×2, Dan AC 3"),
        ("Imp: AC 7, Att 1 bite, ogre hp 19, Fang ally", "Imp AC 7, ogre hp 19, Fang ally"),
        ("Imp: AC 7, ogre, short bow", "Imp AC 7, ogre, short bow"),
        ("2 Imps (AC 7; #AT 1; D sword or club), 3 bats", "2 Imps AC 7, 3 bats"),
        (
            "2 Imps (AC 7; HD 1; hp 3, 4; SD half\ndamage; XP 9, 10)\nBat: AC\n6; ML 7",
            "2 Imps AC 7 hp 3, 4, Bat AC 6",
        ),
        ("Imp: AC 7, ML 7 half damage from blunt weapons; 1 point from arrows", "Imp AC 7"),
        ("Imp: AC 7, ML 7\nNip. Melee: reach 5 ft., one willing mortal, or a rat. Hit: none.", "Imp AC 7"),
        ("Imp: AC 7, ML (9), XP 5; 3 NPC; 2 K9", "Imp AC 7, 3 NPC, 2 K9"),
        ("2000 imps AC 7, HD 1", "2000 imps AC 7"),
        ("Moss: AC 8; hp 9; MV none; #AT 0; D none; XP nil; AL none.", "Moss AC 8 hp 9"),
        ("Мох: КЗ 8; Мораль 7; Движение нет", "Мох AC 8"),
        ("Imp: AC 7; ML 7; Dan none ally", "Imp AC 7, Dan AC 9 ally"),
    ],
)
def test_where_a_block_ends(typed, written):
    assert write_group(read_group(typed), words("en")) == written


def test_a_saved_roster_may_follow_a_block_but_is_not_found_within_one():
    saved = KnownNames(["goblin", "party"])
    *_, party = parts = read_parts(f"{next(iter(BLOCKS.values()))}\nparty", saved, ARTICLES)
    assert (len(parts), party) == (2, Reference("party"))


def test_a_count_in_dice_is_rolled():
    rolled = {read_parts("1d3 wolves ac7", KnownNames(), ARTICLES, seeded(seed)) for seed in range(40)}
    assert {write_group(group, words("en")) for group in rolled} == {
        "wolf AC 7",
        "2 wolves AC 7",
        "3 wolves AC 7",
    }


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_refusal_gives_an_ac_the_tables_way(language):
    with pytest.raises(Refusal, match="roster-ac-twice") as refused:
        read_group("troll ac14 plate", SYSTEMS["basic_fantasy"])
    card = refusal_card(refused.value, words(language, "basic_fantasy"))
    assert "14`" in card.content and "17`" in card.content
