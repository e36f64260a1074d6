"""Times our Connect Four solver beside BitBully's `mtdf`, on one thread, from empty tables.

python benches/solver.py FOLDER     (the folder of Pascal Pons's six test sets)
"""

import subprocess
import sys
import time
from pathlib import Path

from bitbully import bitbully_core

from support.pons import expected
from support.server import build

SAMPLES = {"L3_R1": 500, "L2_R1": 500, "L2_R2": 500, "L1_R1": 500, "L1_R2": 100, "L1_R3": 12}
# Earlier positions would be answered from our book.
BOOK_PLIES = 6
WARM_UP = "4444443333"


def main() -> None:
    ours = subprocess.Popen([build("solve")], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
    assert ours.stdin and ours.stdout
    theirs = bitbully_core.BitBullyCore()
    # Ours takes its table at first use, and BitBully has just taken its own. Neither is timed for that.
    print(WARM_UP, file=ours.stdin, flush=True)
    ours.stdout.readline()
    print("| Set | Positions | Ours, µs | BitBully, µs | Our nodes | Its nodes | Ahead by |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    for name, count in SAMPLES.items():
        our_time = their_time = our_nodes = their_nodes = 0.0
        lines = (Path(sys.argv[1]) / f"{name}.txt").read_text().splitlines()
        # The two take turns, so that both meet the same noise.
        for line in [line for line in lines if len(line.split()[0]) > BOOK_PLIES][:count]:
            moves, score = line.split()[0], int(line.split()[1])
            print(moves, file=ours.stdin, flush=True)
            value, plies, nodes, seconds = ours.stdout.readline().split()
            assert (value.lower(), int(plies) or None) == expected(moves, score), line
            our_time += float(seconds)
            our_nodes += int(nodes)

            board = bitbully_core.BoardCore()
            for digit in moves:
                board.play(int(digit) - 1)
            theirs.resetTranspositionTable()
            theirs.resetNodeCounter()
            started = time.perf_counter()
            found = theirs.mtdf(board, 0)
            their_time += time.perf_counter() - started
            their_nodes += theirs.getNodeCounter()
            assert found == score, line
        means = (our_time * 1e6, their_time * 1e6, our_nodes, their_nodes)
        cells = " | ".join(f"{total / count:,.0f}" for total in means)
        print(f"| {name} | {count} | {cells} | {their_time / our_time:.1f}× |", flush=True)
    ours.communicate()


if __name__ == "__main__":
    main()
