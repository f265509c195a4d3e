"""The fire engine beside the last release's, in one run. It needs the repository's history."""

import asyncio
import os
import sys
from asyncio.subprocess import PIPE, Process
from collections.abc import AsyncIterator
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.rig import Row

RELEASE = "d290af1"
ROOT = Path(__file__).parents[1]
PROBE = Path(__file__).with_name("engine_probe.py")
TRIALS = 15
CASES = {
    "forecast": "a run of the tavern's forecast, 30 rounds",
    "party": "the same with four characters",
    "inn forecast": "the same on the inn",
    "tick": "a round of a long tick, 10,000 squares alight",
    "call": "the same as one call of `play_round`",
}
INN_CASES = {
    "a round on the inn, over 120 with four characters": ("inn", "tavern"),
    "a run of the inn's forecast, with four characters": ("inn forecast", "party"),
}


async def engine() -> AsyncIterator[Row]:
    """The two engines take turns, each in its own process, and each one's least CPU time counts."""
    with TemporaryDirectory() as folder:
        await _unpack_release(folder)
        probes = [await _probe(folder), await _probe(str(ROOT))]
        try:
            for case, title in CASES.items():
                trials = [[await _seconds(probe, case) for probe in probes] for _ in range(TRIALS)]
                then, now = map(min, zip(*trials, strict=True))
                measured = f"{now / then:.2f}×: {now * 1000:.2f} ms, or {1 / now:,.0f} a second"
                yield title, f"≤ 1.1× the time at {RELEASE}", measured
            for title, cases in INN_CASES.items():
                trials = [[await _seconds(probes[1], case) for case in cases] for _ in range(TRIALS)]
                inn, tavern = map(min, zip(*trials, strict=True))
                yield title, "≤ 2× the tavern's", f"{inn / tavern:.1f}×: {inn * 1000:.2f} ms"
        finally:
            for probe in probes:
                probe.stdin.close()
                await probe.wait()


async def _unpack_release(folder: str) -> None:
    archive = str(Path(folder, "release.tar"))
    for command in (
        ("git", "archive", "-o", archive, RELEASE, "bot", "rules"),
        ("tar", "-xf", archive, "-C", folder),
    ):
        process = await asyncio.create_subprocess_exec(*command, cwd=ROOT)
        if await process.wait():
            raise RuntimeError(f"could not unpack commit {RELEASE}")


async def _probe(tree: str) -> Process:
    environment = os.environ | {"PYTHONPATH": tree}
    return await asyncio.create_subprocess_exec(
        sys.executable, PROBE, stdin=PIPE, stdout=PIPE, env=environment
    )


async def _seconds(probe: Process, case: str) -> float:
    probe.stdin.write(f"{case}\n".encode())
    return float(await probe.stdout.readline())
