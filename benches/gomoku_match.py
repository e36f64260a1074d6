"""40 games of Gomoku at 200 ms a move, against a program that speaks the Gomocup protocol.

python benches/gomoku_match.py pbrain-figrid
"""

import random
import subprocess
import sys
import time

from support.server import Server, build, serving

MOVE_MS = 200
# figrid stops this long before the limit that it is given, so it is given that much more.
MARGIN_MS = 150
Point = tuple[int, int]


def opening(dice: random.Random) -> list[Point]:
    """Four stones, spread out and off centre, so that neither side starts with much."""
    top, left = dice.randint(1, 7), dice.randint(1, 7)
    return dice.sample([(top + row, left + col) for row in range(7) for col in range(7)], 4)


def play(server: Server, program: str, moves: list[Point], our_side: int, times: list[list[float]]) -> float:
    """Our points from one game. `times` gains each side's seconds a move."""
    with subprocess.Popen([program], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as rival:

        def ask(*lines: str) -> str:
            assert rival.stdin and rival.stdout
            print(*lines, sep="\n", file=rival.stdin, flush=True)
            return next(line for line in rival.stdout if not line.startswith(("MESSAGE", "DEBUG")))

        ask("START 15")
        settings = [f"INFO timeout_turn {MOVE_MS + MARGIN_MS}", "INFO rule 0"]
        while not (verdict := server.post("/winner", {"rules": "gomoku", "moves": moves}))["game_over"]:
            is_ours, started = verdict["next"] == our_side, time.perf_counter()
            if is_ours:
                row, col = server.post("/analyze", {"rules": "gomoku", "moves": moves, "time_ms": MOVE_MS})["best"]
            else:
                if settings:
                    stones = [f"{x},{y},{1 + (len(moves) - ply) % 2}" for ply, (y, x) in enumerate(moves)]
                    answer, settings = ask(*settings, "BOARD", *stones, "DONE"), []
                else:
                    answer = ask(f"TURN {moves[-1][1]},{moves[-1][0]}")
                col, row = map(int, answer.split(","))
            times[is_ours].append(time.perf_counter() - started)
            moves = [*moves, (row, col)]
        rival.kill()
    return 0.5 if verdict["winner"] is None else float(verdict["winner"] == our_side)


def main() -> None:
    dice = random.Random(1)
    points: list[float] = []
    times: list[list[float]] = [[], []]
    with serving([build(), "--store", "memory"]) as server:
        for _ in range(20):
            moves = opening(dice)
            points += [play(server, sys.argv[1], moves, side, times) for side in (1, 2)]
            print(f"{sum(points)} of {len(points)}", file=sys.stderr)
    theirs, ours = (1000 * sum(side) / len(side) for side in times)
    print(f"{sum(points)} of 40 points: {points.count(1)} won, {points.count(0.5)} drawn, {points.count(0)} lost.")
    print(f"Mean time a move: ours {ours:.0f} ms, theirs {theirs:.0f} ms.")


if __name__ == "__main__":
    main()
