"""`make mutants`: make small changes to `rules/`, one at a time, and see whether `tests/rules` notices.

Cosmic Ray makes each change, in a copy of the tree. The same seed draws the same sample from the same code.
"""

import argparse
import os
import random
import resource
import shlex
import shutil
import subprocess
import sys
import tempfile
import time
from collections import Counter, defaultdict
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from cosmic_ray.ast import ast_nodes, get_ast_from_path
from cosmic_ray.mutating import mutate_and_test
from cosmic_ray.plugins import get_operator, operator_names
from cosmic_ray.work_item import MutationSpec, TestOutcome

ROOT = Path(__file__).parents[1]
COPIED = ("rules", "bot", "tests")  # the tests take their maps from the bot
# The shared conftest is left out, since it loads all of Discord and the rules' tests need none of it.
PYTEST = (
    f"{shlex.quote(sys.executable)} -m pytest -xq --tb=no --disable-warnings --noconftest -p no:cacheprovider"
)
SECONDS_ALLOWED = 60
BYTES_ALLOWED = 2 * 1024**3  # a mutant may loop for ever, filling a list


def copy_tree(source, target):
    for folder in COPIED:
        shutil.copytree(source / folder, target / folder)
    shutil.copy(source / "pyproject.toml", target)


def is_in_annotation(node):
    """Whether a node is part of a type, such as the `|` of `-> int | None`."""
    while node.parent:
        follows = getattr(node.get_previous_sibling(), "value", "")
        if follows == "->" or (follows == ":" and node.parent.type in ("tfpdef", "annassign")):
            return True
        node = node.parent
    return False


def mutations_by_place(module):
    """The changes that can be made to a module, as a list for each place in it."""
    nodes = list(ast_nodes(get_ast_from_path(module)))
    by_place = defaultdict(list)
    for name in sorted(operator_names()):
        if get_operator(name).arguments():
            continue
        operator = get_operator(name)()
        places = ((node, span) for node in nodes for span in operator.mutation_positions(node))
        for occurrence, (node, span) in enumerate(places):
            if not is_in_annotation(node):
                by_place[span].append(MutationSpec(str(module), name, occurrence, *span))
    return list(by_place.values())


def start_worker(original):
    """Give a worker a copy of its own to change."""
    own_copy = Path(tempfile.mkdtemp(dir=original.parent))
    copy_tree(original, own_copy)
    os.chdir(own_copy)
    resource.setrlimit(resource.RLIMIT_AS, (BYTES_ALLOWED, BYTES_ALLOWED))


def verdict_on(mutation):
    """Run the tests on one mutant, those of its own package first. Gives the verdict and the diff."""
    nearest = "tests" / Path(mutation.module_path).parent
    script = f"{PYTEST} tests/rules"
    if nearest.is_dir() and nearest != Path("tests/rules"):
        script = f"{PYTEST} {nearest} && {script} --ignore {nearest}"
    result = mutate_and_test([mutation], shlex.join(["sh", "-c", script]), SECONDS_ALLOWED)
    if result.test_outcome == TestOutcome.KILLED:
        return "timed out" if result.output == "timeout" else "caught", result.diff
    if result.test_outcome == TestOutcome.SURVIVED:
        return "survived", result.diff
    raise RuntimeError(f"{mutation} could not be tried: {result.output}")


def try_sample(original, seed, size, jobs):
    """Print each survivor, and give the count of each verdict."""
    modules = sorted(Path("rules").rglob("*.py"))
    verdicts = Counter()
    with ProcessPoolExecutor(jobs, initializer=start_worker, initargs=(original,)) as workers:
        places = [place for found in workers.map(mutations_by_place, modules) for place in found]
        print(f"Trying {size} of the {len(places)} places that can be changed, with seed {seed}.", flush=True)
        # Places are drawn first, or a `+`, which can become eleven other signs, would crowd out the rest.
        lots = random.Random(seed)
        sample = [lots.choice(place) for place in lots.sample(places, size)]
        for verdict, diff in workers.map(verdict_on, sample):
            verdicts[verdict] += 1
            if verdict != "caught":
                print(f"\n{verdict.upper()} {diff}", flush=True)
    return verdicts


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, required=True)
    parser.add_argument("--size", type=int, required=True)
    parser.add_argument("--jobs", type=int, default=2)
    options = parser.parse_args()
    began = time.monotonic()
    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # the first run leaves bytecode for all the others

    with tempfile.TemporaryDirectory() as folder:
        original = Path(folder) / "original"
        copy_tree(ROOT, original)
        os.chdir(original)
        if subprocess.run([*shlex.split(PYTEST), "tests/rules"], check=False).returncode:
            sys.exit("The tests fail with nothing changed.")
        verdicts = try_sample(original, options.seed, options.size, options.jobs)

    counts = ", ".join(f"{verdicts[verdict]} {verdict}" for verdict in ("caught", "timed out", "survived"))
    print(f"\nSeed {options.seed}: {counts}, in {(time.monotonic() - began) / 60:.1f} minutes.")


if __name__ == "__main__":
    main()
