import asyncio
import subprocess
import sys
import zipfile

from tests.process.running import ROOT
from tests.windows import windows_steps


def test_the_russian_readme_gives_the_windows_steps_that_are_tested():
    english, russian = (windows_steps(ROOT / name) for name in ("README.md", "README.ru.md"))
    assert russian == english[: english.index("strayfire") + 1]


async def test_the_wheel_runs_outside_the_checkout(strayfire, tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", tmp_path]
    await asyncio.to_thread(subprocess.run, build, cwd=ROOT, check=True, capture_output=True)
    (wheel,) = tmp_path.glob("*.whl")
    zipfile.ZipFile(wheel).extractall(tmp_path / "installed")
    shows_its_origin = "import bot.cli, sys; print(bot.__file__); sys.exit(bot.cli.main())"
    steps = "try", "--language", "ru", "/fire start scene:keep"
    process = await strayfire(
        *steps, afresh=True, program=("-c", shows_its_origin), PYTHONPATH=str(tmp_path / "installed")
    )
    assert await process.ended() == 0
    assert (
        "installed" in process.lines[0]
        and "Каменный донжон" in process.output
        and "01-fire.png" in process.output
    )
