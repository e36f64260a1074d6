"""Checks `inarow analyze --exact` against Pascal Pons's test sets, and measures its memory on a long stream.

python benches/command_line.py FOLDER [POSITIONS_OF_EACH_SET]
"""

import json
import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from support.pons import expected
from support.server import build


def check(test_set: Path, count: int | None) -> bool:
    rows, started = [line.split() for line in test_set.read_text().splitlines()][:count], time.monotonic()
    command = [str(build()), "analyze", "--rules=connect-four", "--exact"]
    lines = subprocess.check_output(command, input="\n".join(moves for moves, _ in rows), text=True).splitlines()
    right = sum(
        (answer["value"], answer["plies"]) == expected(moves, int(score))
        for (moves, score), answer in zip(rows, map(json.loads, lines), strict=True)
    )
    print(f"{test_set.stem}: {right} of {len(rows)} right, in {time.monotonic() - started:.1f} s", flush=True)
    return right == len(rows)


def peak_mib(lines: int) -> float:
    """Each line is a late position of tic-tac-toe, or one that is refused since its game is over."""
    dice, cells = random.Random(1), [column + row for column in "abc" for row in "123"]
    with tempfile.NamedTemporaryFile("w") as file:
        file.writelines(" ".join(dice.sample(cells, 7)) + "\n" for _ in range(lines))
        file.flush()
        child = subprocess.Popen([build(), "analyze", file.name], stdout=subprocess.PIPE)
        assert child.stdout and sum(1 for _ in child.stdout) == lines
        return os.wait4(child.pid, 0)[2].ru_maxrss / 1024


if __name__ == "__main__":
    short, long = peak_mib(10_000), peak_mib(1_000_000)
    print(f"Peak memory: {long:.0f} MiB for 1,000,000 lines, {long / short:.2f}× that for 10,000", flush=True)
    count = int(sys.argv[2]) if sys.argv[2:] else None
    results = [check(test_set, count) for test_set in sorted(Path(sys.argv[1]).glob("L*.txt"), reverse=True)]
    sys.exit(not results or not all(results))
