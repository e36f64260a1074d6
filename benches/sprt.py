"""Plays a candidate against a baseline, until a sequential test says whether it is the stronger.

python benches/sprt.py CANDIDATE BASELINE [--nodes N] [--elo E]

Each is a build of `inarow`, or a file of weights for the present build. The exit status is 0 for a gain.
"""

import argparse
import json
import math
import os
import random
import statistics
import subprocess
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from queue import SimpleQueue
from typing import Any

from support.rival import Point
from support.server import build

RULES: list[object] = ["renju", "gomoku-standard", {"preset": "gomoku", "size": 20}]
# A game that is still undecided after so many stones is called a draw.
MAX_STONES = 160
# The chance of each kind of wrong verdict is 5%.
BOUND = math.log(0.95 / 0.05)
# The test looks after each batch. The variance of a smaller one would be too rough to go by.
PAIRS_PER_BATCH = 30


class Engine:
    def __init__(self, process: "subprocess.Popen[str]", nodes: int) -> None:
        self.process, self.nodes = process, nodes

    def analyze(self, rules: object, moves: list[Point], seed: int) -> dict[str, Any]:
        assert self.process.stdin and self.process.stdout
        request = {"rules": rules, "moves": moves, "seed": seed, "max_nodes": self.nodes, "time_ms": 3_600_000}
        print(json.dumps(request), file=self.process.stdin, flush=True)
        return dict(json.loads(self.process.stdout.readline() or sys.exit("An engine has ended.")))


@contextmanager
def engine(path: Path, nodes: int) -> Iterator[Engine]:
    command = [path.resolve(), "analyze"] if os.access(path, os.X_OK) else [build(), "analyze", f"--weights={path}"]
    pipe = subprocess.PIPE
    with subprocess.Popen([*map(str, command), "--threads=1"], stdin=pipe, stdout=pipe, text=True) as process:
        yield Engine(process, nodes)


def opening(judge: Engine, rules: object, dice: random.Random) -> list[Point]:
    """Three to six stones near one another, in a position that looks about even."""
    while True:
        row, col = dice.randint(2, 12), dice.randint(2, 12)
        near = [[row + down, col + right] for down in range(-2, 3) for right in range(-2, 3)]
        moves = dice.sample(near, dice.randint(3, 6))
        if 0.35 < judge.analyze(rules, moves, 0).get("score", 0) < 0.65:
            return moves


def play(mover: Engine, other: Engine, rules: object, moves: list[Point], seed: int) -> float:
    """The points of the engine that moves next. A proof ends the game."""
    for ply in range(MAX_STONES - len(moves)):
        found = (other if ply % 2 else mover).analyze(rules, moves, seed)
        if found["value"] != "unknown":
            return float(1 - found["score"] if ply % 2 else found["score"])
        moves = [*moves, found["best"]]
    return 0.5


def play_pair(idle: SimpleQueue[tuple[Engine, Engine]], seed: int) -> float:
    """The candidate's mean points from one opening, with both colours."""
    candidate, baseline = engines = idle.get()
    try:
        rules = RULES[seed % len(RULES)]
        moves = opening(baseline, rules, random.Random(seed))
        return (play(candidate, baseline, rules, moves, seed) + 1 - play(baseline, candidate, rules, moves, seed)) / 2
    finally:
        idle.put(engines)


def log_likelihood_ratio(pairs: list[float], elo: float) -> float:
    """For a gain of `elo` against none, with the pairs' mean taken to be normal."""
    gain, mean = 1 / (1 + 10 ** (-elo / 400)) - 0.5, statistics.fmean(pairs)
    # Two copies of one engine tie every pair, which leaves no variance.
    variance = max(statistics.pvariance(pairs), 0.01)
    return len(pairs) * gain * (2 * mean - 1 - gain) / (2 * variance)


def describe(pairs: list[float]) -> str:
    margin = 1.96 * statistics.stdev(pairs) / len(pairs) ** 0.5
    return f"{2 * len(pairs):,} games, {statistics.fmean(pairs):.1%} ± {margin:.1%} of the points"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", type=Path, nargs=2, metavar="ENGINE")
    parser.add_argument("--nodes", type=int, default=10_000, help="for each move")
    parser.add_argument("--elo", type=float, default=20, help="the gain that is told from none")
    flags, cores = parser.parse_args(), os.cpu_count() or 1
    idle: SimpleQueue[tuple[Engine, Engine]] = SimpleQueue()
    pairs: list[float] = []
    ratio = 0.0
    with ExitStack() as stack:
        for _ in range(cores):
            candidate, baseline = (stack.enter_context(engine(path, flags.nodes)) for path in flags.paths)
            idle.put((candidate, baseline))
        pool = stack.enter_context(ThreadPoolExecutor(cores))
        while abs(ratio) < BOUND:
            pairs += pool.map(partial(play_pair, idle), range(len(pairs), len(pairs) + PAIRS_PER_BATCH))
            ratio = log_likelihood_ratio(pairs, flags.elo)
            print(f"{describe(pairs)}, LLR {ratio:.2f} of ±{BOUND:.2f}", flush=True)
    print(f"{'A gain' if ratio > 0 else 'No gain'} of {flags.elo:g} Elo at {flags.nodes:,} nodes: {describe(pairs)}.")
    sys.exit(ratio < 0)


if __name__ == "__main__":
    main()
