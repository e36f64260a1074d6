"""72 games at 200 ms a move against Rapfi, from the openings of Gomocup games, with both colours.

python benches/gomoku_match.py pbrain-rapfi FOLDER

FOLDER has gomocup-freestyle.jsonl, gomocup-standard.jsonl and gomocup-renju.jsonl, with a game's `moves` on each line.
"""

import itertools
import json
import statistics
import sys
import time
from collections import defaultdict
from pathlib import Path

from support.rival import Point, rival
from support.server import Server, build, serving

MOVE_MS = 200
# Rapfi stops this long before the limit that it is given, so it is given that much more.
MARGIN_MS = 30
# A game that is still undecided after so many stones is called a draw.
MAX_STONES = 200
LEAGUES = {"freestyle": ("gomoku", 20), "standard": ("gomoku-standard", 15), "renju": ("renju", 15)}


def openings(file: Path) -> list[list[Point]]:
    """A dozen openings. Each is what the games that begin with the same three stones have in common."""
    games = defaultdict(list)
    for line in file.read_text().splitlines():
        moves = json.loads(line)["moves"]
        games[str(moves[:3])].append(moves)
    found = []
    for alike in sorted(games.values(), key=len, reverse=True):
        plies = zip(*alike, strict=False)
        found.append([ply[0] for ply in itertools.takewhile(lambda ply: ply.count(ply[0]) == len(ply), plies)])
    return list(itertools.islice(itertools.cycle(found), 12))


def play(server: Server, league: str, moves: list[Point], our_side: int, times: list[list[float]]) -> float:
    """Our points from one game, played to its end. `times` gains each side's seconds a move."""
    preset, size = LEAGUES[league]
    rules = {"preset": preset, "size": size}
    with rival(Path(sys.argv[1]), preset, size, MOVE_MS + MARGIN_MS) as them:
        while not (verdict := server.post("/winner", {"rules": rules, "moves": moves}))["game_over"]:
            if len(moves) >= MAX_STONES:
                break
            # Rapfi gives its move a moment before it listens again.
            time.sleep(0.015)
            is_ours, started = verdict["next"] == our_side, time.perf_counter()
            body = {"rules": rules, "moves": moves, "time_ms": MOVE_MS}
            moves = [*moves, server.post("/analyze", body)["best"] if is_ours else them.move(moves)]
            times[is_ours].append(time.perf_counter() - started)
    return 0.5 if verdict["winner"] is None else float(verdict["winner"] == our_side)


def main() -> None:
    pairs: list[list[float]] = []
    times: list[list[float]] = [[], []]
    with serving([build(), "--store", "memory"]) as server:
        for league in LEAGUES:
            for moves in openings(Path(sys.argv[2]) / f"gomocup-{league}.jsonl"):
                pairs.append([play(server, league, moves, side, times) for side in (1, 2)])
            print(f"{league}: {sum(map(sum, pairs[-12:]))} of 24", flush=True)
    points = [game for pair in pairs for game in pair]
    # The two games of an opening are not independent, so the error is taken over pairs.
    margin = 1.96 * statistics.stdev(map(statistics.mean, pairs)) / len(pairs) ** 0.5
    print(f"{sum(points)} of {len(points)}: {statistics.mean(points):.0%} ± {margin:.0%} at 95%,", end=" ")
    print(f"{points.count(1)} won, {points.count(0.5)} drawn, {points.count(0)} lost.")
    theirs, ours = (1000 * statistics.mean(side) for side in times)
    print(f"Mean time a move: ours {ours:.0f} ms, theirs {theirs:.0f} ms.")


if __name__ == "__main__":
    main()
