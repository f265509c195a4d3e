"""`python -m tests.fuzz [NAME [libFuzzer's flags]]`: every harness in turn under atheris, or one."""

import subprocess
import sys
from pathlib import Path

import atheris

FOLDER = Path(".fuzz")
# An option holds 6,000 characters. An input that takes longer than `timeout` seconds is a finding.
FLAGS = ["-max_total_time=60", "-timeout=3", "-max_len=6000", "-len_control=20", "-verbosity=0"]


def fuzz(name, flags):
    with atheris.instrument_imports(include=["bot", "rules"], exclude=["bot.pictures"]):
        from tests.fuzz.harnesses import HARNESSES

    harness, seeds = HARNESSES[name]
    corpus = FOLDER / name
    corpus.mkdir(parents=True, exist_ok=True)
    for index, seed in enumerate(seeds):
        (corpus / f"seed-{index}").write_bytes(seed.encode())
        harness(seed.encode())  # loads the fonts and the languages, off the clock
    atheris.Setup([name, str(corpus), f"-artifact_prefix={corpus}-", *FLAGS, *flags], harness)
    atheris.Fuzz()


def fuzz_all():
    from tests.fuzz.harnesses import HARNESSES

    failed = [name for name in HARNESSES if subprocess.call([sys.executable, "-m", "tests.fuzz", name])]
    sys.exit(f"Findings in {FOLDER} for: {', '.join(failed)}" if failed else 0)


if __name__ == "__main__":
    fuzz(sys.argv[1], sys.argv[2:]) if sys.argv[1:] else fuzz_all()
