"""How many points the mover really takes in self-play, by the `score` that the position was given.

python benches/calibration.py [GAMES]
"""

import random
import statistics
import sys
from collections import defaultdict

from support.self_play import self_play
from support.server import build, serving

NODES = 10_000
SCORES = [0.6, 0.7, 0.8, 0.9]
GROUPS = [["gomoku", "gomoku-standard", "renju", "caro"], ["connect6"]]


def main() -> None:
    dice, games = random.Random(1), int(sys.argv[1]) if sys.argv[1:] else 400
    print("| Rules |", *(f"Given {score} |" for score in SCORES))
    with serving([build(), "--store", "memory"]) as server:
        for presets in GROUPS:
            taken = defaultdict(list)
            for game in range(games * len(presets) // len(GROUPS[0])):
                _, analyses, winner = self_play(server, presets[game % len(presets)], dice, NODES)
                for found in (found for found in analyses if found["value"] == "unknown"):
                    points = 0.5 if winner is None else float(winner == found["mover"])
                    # A score of 0.3 for the mover is one of 0.7 for the other player.
                    is_ahead = found["score"] >= 0.5
                    given = round(found["score"] if is_ahead else 1 - found["score"], 1)
                    taken[given].append(points if is_ahead else 1 - points)
            cells = (f"{statistics.mean(taken[score]):.2f} of {len(taken[score]):,} |" for score in SCORES)
            print(f"| {', '.join(presets)} |", *cells, flush=True)


if __name__ == "__main__":
    main()
