"""The size and speed of the two packages. Both are built afresh, and installed in a temporary folder.

python benches/packages.py [js] [python]
"""

import gzip
import importlib
import json
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import pyspiel
from pettingzoo.classic import connect_four_v3

from support.server import ROOT, build

ROUNDS = 7
POSITIONS = {
    "connect-four": ["1234567", "44443225", "71172662", "35533157"],
    "gomoku": ["h8 i9 j8 c3", "h8 h9 k10", "h8 i9 g9", "h8 k11"],
    "renju": ["h8 i9 j7 i7", "h8 h9 k10", "h8 i9 f6", "h8 h9 h6"],
    "connect6": ["j10 k11 k9", "j10 j11 l12", "j10 i9 l10", "j10 m13 g7"],
}
IN_NODE = """
import { createInterface } from "node:readline";
import { analyze } from "inarow";
for await (const line of createInterface(process.stdin)) console.log(JSON.stringify(analyze(JSON.parse(line))));
"""
# Does some work, and says how many moves or nodes that was.
Work = Callable[[], int]


def compare(what: str, ours: Work, theirs: Work, target: str) -> None:
    """The two take turns, after one that warms them up."""

    def rate(work: Work) -> float:
        started = time.perf_counter()
        return work() / (time.perf_counter() - started)

    rates = [(rate(ours), rate(theirs)) for _ in range(ROUNDS + 1)][1:]
    ratios = sorted(our / their for our, their in rates)
    our, their = map(statistics.median, zip(*rates, strict=True))
    result = f"{statistics.median(ratios):.2f}× ({ratios[0]:.2f} to {ratios[-1]:.2f})"
    print(f"| {what} | {our:,.0f} | {their:,.0f} | {result} | {target} |", flush=True)


def search(program: "subprocess.Popen[str]", rules: str) -> int:
    assert program.stdin and program.stdout
    nodes = 0
    for moves in POSITIONS[rules]:
        request = {"rules": rules, "moves": moves, "seed": 1, "max_nodes": 200_000, "time_ms": 60_000}
        print(json.dumps(request), file=program.stdin, flush=True)
        nodes += json.loads(program.stdout.readline())["nodes"]
    return nodes


def js(folder: Path) -> None:
    run = partial(subprocess.run, check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    run(["npm", "ci"], cwd=ROOT / "bindings/js")
    run(["npm", "pack", "--pack-destination", folder], cwd=ROOT / "bindings/js")
    [packed] = folder.glob("*.tgz")
    run(["npm", "install", "--prefix", folder, packed])
    scripts = sum(len(gzip.compress(file.read_bytes())) for file in folder.glob("node_modules/inarow/dist/*.js"))
    print(f"The npm package is {packed.stat().st_size:,} bytes, and its scripts {scripts:,} gzipped.")
    start = partial(subprocess.Popen, cwd=folder, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
    with (
        start(["node", "--input-type=module", "-e", IN_NODE]) as node,
        start([build(), "analyze", "--threads=1"]) as native,
    ):
        for rules in POSITIONS:
            ours, theirs = partial(search, node, rules), partial(search, native, rules)
            assert ours() == theirs(), "the two do not search alike"
            compare(f"Nodes in Node, `{rules}`, against native", ours, theirs, "at least 0.5×")


def our_games(new_game: Callable[[], Any], count: int) -> int:
    choice, moves = random.Random(1).choice, 0
    for _ in range(count):
        game = new_game()
        while not game.over:
            game.play(*choice(game.legal_moves()))
            moves += 1
    return moves


def open_spiel_games(new_game: Callable[[], Any], count: int) -> int:
    choice, moves = random.Random(1).choice, 0
    for _ in range(count):
        state = new_game()
        while not state.is_terminal():
            state.apply_action(choice(state.legal_actions()))
            moves += 1
    return moves


def episodes(environment: Any, count: int) -> int:  # noqa: ANN401
    choice, steps = random.Random(1).choice, 0
    for _ in range(count):
        environment.reset()
        for _agent in environment.agent_iter():
            observation, _, is_over, _, _ = environment.last()
            environment.step(None if is_over else int(choice(observation["action_mask"].nonzero()[0].tolist())))
            steps += 1
    return steps


def python(folder: Path) -> None:
    pip = partial(subprocess.run, check=True, stdout=subprocess.DEVNULL)
    pip([sys.executable, "-m", "pip", "wheel", "--wheel-dir", folder, ROOT / "bindings/python"])
    [wheel] = folder.glob("*.whl")
    pip([sys.executable, "-m", "pip", "install", "--target", folder, wheel])
    print(f"{wheel.name} is {wheel.stat().st_size:,} bytes.")
    sys.path.insert(0, str(folder))
    inarow, zoo = importlib.import_module("inarow"), importlib.import_module("inarow.pettingzoo")
    for rules, name, count in [("connect-four", "connect_four", 5000), ("gomoku", "gomoku", 1000)]:
        ours = partial(our_games, partial(inarow.Game, rules), count)
        theirs = partial(open_spiel_games, pyspiel.load_game(name).new_initial_state, count)
        compare(f"Random moves in Python, against OpenSpiel's `{name}`", ours, theirs, "at least 2×")
    ours, theirs = (partial(episodes, one, 300) for one in (zoo.env("connect-four"), connect_four_v3.env()))
    compare("Steps of the environment, against `connect_four_v3`", ours, theirs, "at least 5×")


if __name__ == "__main__":
    for part in sys.argv[1:] or ["js", "python"]:
        with tempfile.TemporaryDirectory() as scratch:
            {"js": js, "python": python}[part](Path(scratch))
