import os
import shutil
import subprocess
import sys
from pathlib import Path

import bot

MESSAGES = """
command-roll = Würfeln
    .name = wurf
refusal-dice = Das sind keine Würfel: { $text }
"""
VOCABULARY = """
sides.ally = ['freund']
armour.descending = ['rk']
roster.die = ['w']
dice.advantage = ['mit vorteil']
measures.yard = ['schritt']
answers.yes = ['ja']
letters.same = { 'ü' = 'u' }
names.prepositions = ['nach']
places.outside = ['draussen']
things.door = ['tur']
storeys.named = { keller = -1 }
wind = { strong = ['stark'], east = ['ost'] }
gear.fireproof = ['schwert']
singular.rewrites = [['(?<=zwerg)e$', '']]
"""
CHECKS = """
from bot.cli import main
from bot.parsing.dice import read_dice
from bot.parsing.names import thing_called, word_called
from bot.parsing.sheet import read_gear
from bot.parsing.storeys import storey_called
from bot.parsing.wind import read_wind
from bot.wording.singular import singular

assert read_dice("w20 mit Vorteil") == read_dice("2d20kh1")
assert (word_called("nach draussen"), thing_called("TÜR"), storey_called("Keller")) == ("outside", "door", -1)
assert read_wind("stark Ost") == read_wind("strong east")
assert not read_gear("Schwert")[0].flammable
assert [singular(it, 8) for it in ("Zwerge", "orcs", "орков")] == ["Zwerg", "orc", "орк"]
main(["try", "--language", "de", "/wurf dice:nichts", "/settings language:Deutsch",
      "/odds group:3 Orks RK 6, Udo RK 2 Freund distance:20 Schritt secret:ja"])
"""


def test_a_third_language_needs_only_its_folder(tmp_path):
    shutil.copytree(Path(bot.__file__).parent, tmp_path / "bot")
    (folder := tmp_path / "bot/locales/de").mkdir()
    (folder / "all.ftl").write_text(MESSAGES, encoding="utf-8")
    (folder / "vocabulary.toml").write_text(VOCABULARY, encoding="utf-8")
    done = subprocess.run(
        [sys.executable, "-c", CHECKS],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(Path(bot.__file__).parents[1]), "PYTHONUTF8": "1"},
        capture_output=True,
        encoding="utf-8",
    )
    assert done.returncode == 0, done.stderr
    roll, settings, odds = done.stdout.split("\n> ")
    assert "Das sind keine Würfel: nichts" in roll
    assert ": Deutsch" in settings
    assert "(private)" in odds and "60 ft" in odds and "Udo (ally)" in odds
