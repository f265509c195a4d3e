"""`make test-windows`: the README's Windows steps, and then the tests, on Windows Python under Wine.

The steps are read from README.md. These differ, since Wine is not Windows:

- `py` is conda-forge's Windows Python itself, with no launcher.
- `activate` is done by putting its folder on the PATH. Wine's cmd garbles the Cyrillic in activate.bat.
- The linters are left out, since they need a library that Wine 8 lacks. On Linux, use `mypy --platform win32`.

It runs on Linux, and needs nothing but Python's own library, Wine, micromamba and git.
"""

import argparse
import os
import platform
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]
PYTHON = "3.11"  # later ones need calls that Wine 8 lacks
AWKWARD_NAME = "Мои игры и пожары"
NEEDED = {
    "wine": "apt-get install --no-install-recommends wine wine64",
    "micromamba": "see micromamba's own manual; it fetches Windows Python",
    "git": "apt-get install git",
}
SWITCHED_OFF = (
    "mscoree",  # Wine would offer to download .NET
    "mshtml",  # and a browser engine
    "winebrowser.exe",  # the practice table would open the developer's browser
    "mountmgr.sys",  # it is asked about the disk for every file, which slows each start of Python
)
LINTERS = ("ruff", "mypy", "lint-imports")
# The copy's .venv is slow to fill, so it is kept until one of these files or a step changes.
DECIDE_WHAT_IS_INSTALLED = ("pyproject.toml", "requirements.txt")
# Of the caller's own settings, only these get through: never a token, a database or a Python's path.
PASSED_ON = re.compile(r"PATH|HOME|USER|PIP_\w+|SSL_CERT_FILE|(HTTPS?|NO)_PROXY", re.IGNORECASE)

# Runs on Windows. It starts the command that it is given, opens its page, and stops it as a person would.
VISIT_THE_PRACTICE_TABLE = r"""
import re, subprocess, sys, threading, urllib.request
from tests.process.console import OWN_CONSOLE, press_ctrl_c

pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
table = subprocess.Popen(sys.argv[1:], encoding="utf-8", **pipes, **OWN_CONSOLE)
watchdog = threading.Timer(120, table.kill)
watchdog.start()
try:
    greeting = ""
    while "Ctrl+C" not in greeting and (line := table.stdout.readline()):
        greeting += line
    print(greeting, flush=True)
    address = re.search(r"http://127\.0\.0\.1\S+", greeting) or sys.exit("It printed no address.")
    urllib.request.build_opener(urllib.request.ProxyHandler({})).open(address[0], timeout=60).close()
    press_ctrl_c(table.pid)
    last_words = table.stdout.read()
    if table.wait() != 0 or last_words:
        sys.exit(f"Ctrl+C ended it with code {table.returncode}, and it said: {last_words}")
    print("The page was served, and Ctrl+C stopped it quietly.")
finally:
    watchdog.cancel()
    table.kill()
"""


def windows_steps(readme):
    """The lines of every `bat` block in a README."""
    blocks = re.findall(r"^```bat\n(.*?)^```", readme.read_text(encoding="utf-8"), re.MULTILINE | re.DOTALL)
    return [line for block in blocks for line in block.splitlines()]


def as_windows_path(path):
    return "Z:" + str(path).replace("/", "\\")


class Wine:
    """A Windows with Python on it and a copy of the project, all within one folder."""

    def __init__(self, folder):
        self.python, self.prefix, self.copy = folder / "python", folder / "wine", folder / AWKWARD_NAME
        self.environment = {name: value for name, value in os.environ.items() if PASSED_ON.fullmatch(name)}
        self.environment |= {
            "WINEPREFIX": str(self.prefix),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": ";".join(f"{name}=" for name in SWITCHED_OFF),
            # Python's libraries are there, and the openssl that one test needs.
            "WINEPATH": as_windows_path(self.python / "Library" / "bin"),
            "OPENSSL_CONF": "nul",  # that openssl comes without the settings file that it looks for
            "LC_ALL": "C.UTF-8",  # or Wine cannot read the folder's name
        }

    def set_up(self):
        """Fetch Python and start Wine for the first time, unless an earlier run got through both."""
        ready = self.prefix / f"has-python-{PYTHON}"
        if ready.exists():
            return
        print("Setting up Wine and Windows Python, once.", flush=True)
        shutil.rmtree(self.python, ignore_errors=True)
        create = ["micromamba", "create", "--quiet", "--yes", "--platform", "win-64", "--prefix", self.python]
        only_conda_forge = ["--override-channels", "--channel", "conda-forge"]
        subprocess.run([*create, *only_conda_forge, f"python={PYTHON}"], check=True)
        self.copy.mkdir(exist_ok=True)
        self.run("wineboot", "--init")
        self.run("winecfg", "-v", "win10")
        ready.touch()

    def copy_the_project(self, steps):
        """Copy all that git does not ignore, committed or not. So a developer's .env stays behind."""
        wanted = [(ROOT / name).read_text(encoding="utf-8") for name in DECIDE_WHAT_IS_INSTALLED]
        recipe, last_recipe = "\n".join(wanted + steps).encode(), self.prefix / "last-recipe"
        kept = [".venv"] if last_recipe.exists() and last_recipe.read_bytes() == recipe else []
        self.copy.mkdir(exist_ok=True)
        for old in self.copy.iterdir():
            if old.is_file():
                old.unlink()
            elif old.name not in kept:
                shutil.rmtree(old)
        last_recipe.write_bytes(recipe)

        listing = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
        for name in subprocess.check_output(listing, cwd=ROOT, encoding="utf-8").split("\0"):
            if (ROOT / name).is_file():  # git also lists what has just been deleted
                (self.copy / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(ROOT / name, self.copy / name)

    def take(self, step, pytest_arguments):
        """Do what one line of the README says."""
        print(f"\n> {step}", flush=True)
        # Doubled, since shlex would take a backslash for an escape.
        program, *arguments = shlex.split(step.replace("\\", "\\\\"))
        if program == "py":
            self.run(self.python / "python.exe", *arguments)
        elif program.endswith("activate"):
            self.activate(self.copy / program.replace("\\", "/"))
        elif program == "strayfire" and not arguments:
            self.run("python", "-c", VISIT_THE_PRACTICE_TABLE, program, PYTHONIOENCODING="utf-8")
        elif program == "pytest":
            # With Windows' own encoding, which the tests must bear.
            self.run(program, *arguments, *pytest_arguments)
        elif program in LINTERS:
            print("Left out: it does not start under Wine 8.")
        else:
            # A console shows any letter. Our pipe would make pip choke on the folder's name.
            self.run(program, *arguments, PYTHONIOENCODING="utf-8")

    def activate(self, script):
        if not script.with_suffix(".bat").exists():
            sys.exit(f"There is no {script}.bat")
        self.environment["WINEPATH"] = f"{as_windows_path(script.parent)};{self.environment['WINEPATH']}"

    def run(self, *command, **settings):
        """Run a Windows program in the copy, and end this one if it fails."""
        # Windows Python under Wine fails to start unless its output is a pipe, so `cat` stands between.
        piped = ["bash", "-o", "pipefail", "-c", 'wine "$@" </dev/null 2>&1 | cat', "bash", *command]
        if code := subprocess.run(piped, cwd=self.copy, env=self.environment | settings).returncode:
            sys.exit(f"{command[0]} failed under Wine, with code {code}.")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path, help="where the set-up and the copy are kept")
    parser.add_argument("pytest_arguments", nargs=argparse.REMAINDER)
    options = parser.parse_args()

    if (sys.platform, platform.machine()) != ("linux", "x86_64"):
        sys.exit("This needs Linux on x86-64.")
    if missing := [f"{name} ({how})" for name, how in NEEDED.items() if shutil.which(name) is None]:
        sys.exit("Install these first:\n  " + "\n  ".join(missing))
    steps = windows_steps(ROOT / "README.md")
    if not {"strayfire", "pytest"} <= set(steps):
        sys.exit("The bat blocks of README.md no longer run both strayfire and pytest.")

    folder = options.folder.expanduser().resolve()
    folder.mkdir(parents=True, exist_ok=True)
    wine = Wine(folder)
    wine.set_up()
    wine.copy_the_project(steps)
    for step in steps:
        wine.take(step, options.pytest_arguments)
    print("\nThe README's Windows steps passed under Wine.")


if __name__ == "__main__":
    main()
