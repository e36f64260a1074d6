"""Plays Rapfi from the openings of Gomocup games. A round is 72 games, with both colours of each opening.

python benches/gomoku_match.py pbrain-rapfi FOLDER [--ms OURS THEIRS] [--rounds N] [--at-once N]

FOLDER has gomocup-freestyle.jsonl, gomocup-standard.jsonl and gomocup-renju.jsonl, with a game's `moves` on each line.
"""

import argparse
import itertools
import json
import statistics
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from support.rival import Point, rival
from support.server import build, serving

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


@dataclass
class Match:
    program: Path
    our_ms: int
    their_ms: int
    our_seconds: list[float] = field(default_factory=list)
    their_seconds: list[float] = field(default_factory=list)

    def play(self, league: str, moves: list[Point], our_side: int) -> float:
        """Our points from one game, which both engines begin afresh and play to its end."""
        preset, size = LEAGUES[league]
        rules = {"preset": preset, "size": size}
        with (
            serving([build(), "--store", "memory", "--search-threads", "1"]) as server,
            rival(self.program, preset, size, self.their_ms + MARGIN_MS) as them,
        ):
            while not (verdict := server.post("/winner", {"rules": rules, "moves": moves}))["game_over"]:
                if len(moves) >= MAX_STONES:
                    break
                # Rapfi gives its move a moment before it listens again.
                time.sleep(0.015)
                is_ours, started = verdict["next"] == our_side, time.perf_counter()
                body = {"rules": rules, "moves": moves, "time_ms": self.our_ms}
                moves = [*moves, server.post("/analyze", body)["best"] if is_ours else them.move(moves)]
                (self.our_seconds if is_ours else self.their_seconds).append(time.perf_counter() - started)
        return 0.5 if verdict["winner"] is None else float(verdict["winner"] == our_side)

    def play_pair(self, league: str, moves: list[Point]) -> list[float]:
        return [self.play(league, moves, side) for side in (1, 2)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--ms", type=int, nargs=2, default=[200, 200], help="for each of our moves, and of its")
    parser.add_argument("--rounds", type=int, default=2)
    parser.add_argument("--at-once", type=int, default=1, help="games at a time, each of which needs a core")
    flags = parser.parse_args()
    match = Match(flags.program, *flags.ms)
    build()
    pairs: list[list[float]] = []
    with ThreadPoolExecutor(flags.at_once) as pool:
        for league in LEAGUES:
            starts = openings(flags.folder / f"gomocup-{league}.jsonl") * flags.rounds
            pairs += pool.map(partial(match.play_pair, league), starts)
            print(f"{league}: {sum(map(sum, pairs[-len(starts) :]))} of {2 * len(starts)}", flush=True)
    points = [game for pair in pairs for game in pair]
    # The two games of an opening are not independent, so the error is taken over pairs.
    margin = 1.96 * statistics.stdev(map(statistics.mean, pairs)) / len(pairs) ** 0.5
    print(f"{sum(points)} of {len(points)}: {statistics.mean(points):.0%} ± {margin:.0%} at 95%,", end=" ")
    print(f"{points.count(1)} won, {points.count(0.5)} drawn, {points.count(0)} lost.")
    ours, theirs = (1000 * statistics.mean(side) for side in (match.our_seconds, match.their_seconds))
    print(f"Mean time a move: ours {ours:.0f} ms, theirs {theirs:.0f} ms.")


if __name__ == "__main__":
    main()
