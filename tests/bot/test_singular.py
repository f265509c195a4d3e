import pytest

from bot.wording.singular import singular

NAMES = """8 orcs=orc|3 wolves=wolf|2 harpies=harpy|4 zombies=zombie|5 bowmen=bowman|2 men-at-arms=man-at-arms
2 horses=horse
2 heroes=hero|3 Giant Rats=Giant Rat|2 guards in chains=guard in chains|4 sheep=sheep|2 witches=witch|2 ogres=ogre
8 орков=орк|3 орка=орк|21 гоблин=гоблин|12 Гоблины=Гоблин|5 крыс=крыса|3 стрелка=стрелок|2 тролля=тролль|2 огра=огр
3 мантикоры=мантикоры|21 мантикора=мантикора|5 лучников=лучник|3 злых орка=злых орка"""


@pytest.mark.parametrize("pair", NAMES.replace("\n", "|").split("|"))
def test_one_of_many(pair):
    typed, one = pair.split("=")
    count, name = typed.split(" ", 1)
    assert singular(name, int(count)) == one
