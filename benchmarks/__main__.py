"""`python -m benchmarks [name …]` runs them all, or those whose names are given.

`burst=200` and `memory=5000` set how many channels and commands.
"""

import asyncio
import os
import platform
import sys

from benchmarks import (
    bounds,
    engine,
    in_process,
    latency,
    load,
    long_work,
    neighbours,
    phone,
    rehearsal,
    whole_memory,
)

BENCHMARKS = [
    in_process.dice,
    in_process.odds,
    engine.engine,
    rehearsal.rehearsal,
    latency.commands,
    latency.rescue,
    latency.foes,
    phone.cards,
    latency.old_fires,
    latency.big_map,
    long_work.colossal,
    long_work.spectators,
    long_work.uploads,
    bounds.queued_ticks,
    bounds.worst_jobs,
    bounds.worst_uploads,
    bounds.worst_pictures_and_scenes,
    neighbours.beside_drawing,
    neighbours.beside_typing,
    neighbours.beside_exports,
    whole_memory.evening_memory,
    whole_memory.worst_memory,
    load.burst,
    load.memory,
    load.start_up,
]


async def main(names: list[str]) -> None:
    print(
        f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}\n"
    )
    print("| measure | target | measured |\n| --- | --- | --- |")
    counts = {name: [int(it) for it in count] for name, *count in (it.split("=") for it in names)}
    for benchmark in BENCHMARKS:
        if not names or benchmark.__name__ in counts:
            async for row in benchmark(*counts.get(benchmark.__name__, ())):
                print(f"| {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1:]))
