"""Lines in the styles of rule books. The creatures' figures are made up."""

import pytest

from bot.parsing.dice import read_dice
from bot.parsing.roster import read_group, write_group
from bot.wording import LANGUAGES, words

# The line | name | count | AC | hit points
LINES = """
Orc (6): AC 6 [13], HD 1, hp 4, ML 8 | Orc | 6 | 6 | 4
Bog imp: AC 7 [12], HD 1-1 (3hp), Att 1 × spear (1d6), THAC0 19 [0], MV 60' (20'), ML 7 | Bog imp | 1 | 7 | 3
Moor cat AC 6 [13], HD 3+2 (15hp), Att 2 × claw (1d3), 1 × bite (1d6), THAC0 16 [+3] | Moor cat | 1 | 6 | 15
4 Wights: AC 5 [14], HD 3* (13hp), SV D12 W13 P14 B15 S16 (3), ML 12, AL Chaotic, XP 50 | Wights | 4 | 5 | 13
Raider (9): AC 7 [12], ML 6 (8 with leader), XP 10 (leader: 20, chief: 75), NA 2d4 (1d6 × 10), TT D | Raider | 9 | 7 |
Wyrm: AC -1 [20], HD 10** (45hp), MV 90' (30') / 240' (80') flying, XP 2,300 | Wyrm | 1 | -1 | 45
Wyrm: AC −2 [21], HD 11, AL Neutral | Wyrm | 1 | -2 |
Rats ×12: AC 9 [10], HD ½ (2hp), ML 5 | Rats | 12 | 9 | 2
Bats (20): AC 6 [13], HD 1hp, ML 6 | Bats | 20 | 6 | 1
Acolyte: AC 2 [17], HD 1 (4hp), Att 1 × mace (1d6 or by weapon), AL Any | Acolyte | 1 | 2 | 4
6 orcs AC 6, Chaotic | orcs | 6 | 6 |
Orc AC6, HD1, HP4, ML8 | Orc | 1 | 6 | 4
Goblin: AC 6 | Goblin | 1 | 6 |
Goblin - AC 6, HD 1-1 | Goblin | 1 | 6 |
Goblin. AC 6. HD 1. hp 3. | Goblin | 1 | 6 | 3
5 bandits (AC 7, HD 1, hp 4 each, #AT 1, D 1-6, MV 120' (40'), Save F1, ML 8, AL C) | bandits | 5 | 7 | 4
Ogre (AC 5, HD 4+1, hp 19, #AT 1, D 1d10, Save F4, ML 10) | Ogre | 1 | 5 | 19
3 ghouls: AC 6; HD 2*; hp 9; MV 90' (30'); #AT 3; D 1-3/1-3/1-3; ML 9 | ghouls | 3 | 6 | 9
Guards (4): AC 4 (chain and shield), HD 1, hp 5 | Guards | 4 | 4 | 5
Hermit: AC 9, HD 2, Save As: Cleric 2, Morale: 7, Alignment: Lawful | Hermit | 1 | 9 |
Boar; Armor Class: 7; Hit Dice: 3; Move: 90' (30'); Attacks: 1 tusk; Damage: 2-8 | Boar | 1 | 7 |
8 kobolds, AC 7, HD 1/2, Move 6" | kobolds | 8 | 7 |
Troll: AC 4, Move 12", HD 6+3, % in Lair 50 | Troll | 1 | 4 |
30 brigands, AC 6, 1 HD, 4 hp | brigands | 30 | 6 | 4
Gnoll, 2 HD, AC 5, 9 hp, 1 attack | Gnoll | 1 | 5 | 9
10 pikemen in chain, HD 1, Neutral | pikemen | 10 | 5 |
Hero: AC 2, HD 4, Law | Hero | 1 | 2 |
4 gnolls (AC 5; MV 9"; HD 2; hp 9; #AT 1; D 2-8; AL CE) | gnolls | 4 | 5 | 9
Spider: AC 4; MV 3"*12"; HD 4+4; hp 22; #AT 1; Dmg 2-8; SA poison, web; ML 13 | Spider | 1 | 4 | 22
Shade: AC 7; HD 3+3; THAC0 17; SD +1 weapon to hit; MR 10%; SZ M; XP 420 | Shade | 1 | 7 |
Hobgoblins (7): AC 5; MV 9; HD 1+1; hp 6 each; THAC0 19; Dmg by weapon; AL LE | Hobgoblins | 7 | 5 | 6
Ettin: AC 3; HD 10; #AT 2; Dmg 2d8/3d6; SZ H (13' tall); ML 14; XP 3,000 | Ettin | 1 | 3 |
Zealot: AC 10; HD 1; hp 3; Int Low; AL NE | Zealot | 1 | 10 | 3
Knight: AC 0; Level 7; hp 44; Lawful Good | Knight | 1 | 0 | 44
2 harpies: AC 7, MV 6, Fly 15, HD 3, hp 14 | harpies | 2 | 7 | 14
Orc: HD 1; AC 6[13]; Atk 1 spear (1d6); Move 9; Save 17; AL C; CL/XP 1/15; Special: None. | Orc | 1 | 6 |
Bugbears (3): HD 3+1; HP 15; AC 5[14]; Atk bite (2d4) or weapon (1d8+1); Move 9 | Bugbears | 3 | 5 | 15
Owl beast: HD 5; AC 5[14]; Atk 2 claws (1d6), bite (2d6); Move 12; Save 12 | Owl beast | 1 | 5 |
Gargoyle: HD 4; AC 5[14]; Move 9 (Fly 15); Special: flies, hard skin; CL/XP 6/400 | Gargoyle | 1 | 5 |
Lich: HD 12; AC 0[19]; Save 3; CL/XP 15/2,900 | Lich | 1 | 0 |
Skeleton x8: HD 1; AC 8 [11]; Atk weapon (1d6); XP 15 | Skeleton | 8 | 8 |
Wolf: HD 2+2, AC 7 (12), Move 18 | Wolf | 1 | 7 |
Wolf: HD 2+2, AC 7/12 | Wolf | 1 | 7 |
Wolf: AC 7, AAC 12, HD 2 | Wolf | 1 | 7 |
Orcs (4) [AL C, MV 120' (40'), AC 6, HD 1, #AT 1, DG 1d6, SV F1, ML 8] | Orcs | 4 | 6 |
Morlock (5): AL C, MV 120' (40'), AC 8, HD 1, hp 5, #AT 1 (weapon), DG 1d6, ML 9 | Morlock | 5 | 8 | 5
Ooze: No. Enc.: 1 (1); Alignment: Neutral; Armor Class: 8; Hoard Class: None; XP: 80 | Ooze | 1 | 8 |
Toad [AL N, AC 7, HD 2+2, hp 11, #AT 1, DG 1d4+1, SV F1] | Toad | 1 | 7 | 11
6 Orcs: AAC 14, HD 1, #At 1, Dam 1d8, Mv 40', Sv F1, Ml 8 | Orcs | 6 | 5 |
Stirge: AAC 13, HD 1*, #At 1 bite, Dam 1d4 + 1d4/round, Mv 10' Fly 60', Sv F1, Ml 9, HP 5 | Stirge | 1 | 6 | 5
2 Lizard Men: AAC 15, HD 2, #At 1, Dam 1d6+1, Mv 20' Swim 40', XP 75 each | Lizard Men | 2 | 4 |
Ogre AC 5 HD 4+1 hp 4d8+1 MV 90 ML 10 | Ogre | 1 | 5 | 4d8+1
Thug: AC 8, Hit Points 9 (2d8), Speed 30 ft. | Thug | 1 | 8 | 9
Гоблины (12): КЗ 7, хиты 3 | Гоблины | 12 | 7 | 3
6 орков КЗ 6, хаотичные | орков | 6 | 6 |
Орк: КД 6 [13], КХ 1 (4 хп), Атака 1 × топор (1к6), Мораль 8, Опыт 10 | Орк | 1 | 6 | 4
Огр (КЗ 5, ХД 4+1, хиты 4к8+1, Урон 1к10, БД 10) | Огр | 1 | 5 | 4к8+1
Скелеты (8): КБ 7; КХ 1; ОЗ 4; Скорость 60 футов; Мировоззрение: Хаос | Скелеты | 8 | 7 | 4
Упырь: Класс защиты 6, Кости хитов 2, Атаки: 2 когтя (1к3), укус (1к3), МВ Х | Упырь | 1 | 6 |
3 волка, КЗ 7, 2 КХ, 9 хитов | волка | 3 | 7 | 9
Тролль — КЗ 4, КХ 6+3, Спасброски В6, Особое: регенерация | Тролль | 1 | 4 |
Стражники х4: ВКЗ 14, хп 5 у каждого, законные | Стражники | 4 | 5 | 5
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
