"""How many won positions are proven in a second.

python benches/puzzles.py forced-wins.jsonl      (`rules` and `moves` on each line)
python benches/puzzles.py pbrain-rapfi           (Renju positions from self-play that Rapfi says are won)
"""

import json
import random
import re
import sys
from collections import Counter
from collections.abc import Iterator, Mapping
from pathlib import Path

from support.rival import Point, rival
from support.self_play import self_play
from support.server import Server, build, serving

GAMES = 100
LABEL_MS = 330
Puzzle = tuple[str, Mapping[str, object]]


def makes_a_four(moves: list[Point]) -> bool:
    """Whether the last stone is one of four or more, with none opposing, in five cells of a line."""
    own, other = ({(row, col) for row, col in moves[start::-2]} for start in (-1, -2))
    row, col = moves[-1]
    for down, right in [(0, 1), (1, 0), (1, 1), (1, -1)]:
        for start in range(-4, 1):
            cells = {(row + down * step, col + right * step) for step in range(start, start + 5)}
            if len(cells & own) >= 4 and not cells & other and all(0 <= at < 15 for cell in cells for at in cell):
                return True
    return False


def label(program: Path, moves: list[Point]) -> str | None:
    """The kind of win that Rapfi finds for the mover, if any."""
    with rival(program, "renju", 15, LABEL_MS) as rapfi:
        rapfi.move(moves)
        wins = re.findall(r"Eval \+M(\d+) \| Time \w+ \| (.*)", "".join(rapfi.messages))
    if not wins or int(wins[-1][0]) < 5:
        return None
    plies, line = int(wins[-1][0]), [[int(at[1:]) - 1, ord(at[0]) - ord("A")] for at in wins[-1][1].split()]
    if all(makes_a_four(moves + line[: ply + 1]) for ply in range(0, len(line), 2)):
        return "By fours"
    # Two more moves make the open four, and the five.
    return "By threes, in three moves" if plies <= 9 else "By threes, longer"


def from_self_play(server: Server, program: Path) -> Iterator[Puzzle]:
    """Walks back from the end of each game, for as long as Rapfi sees the win."""
    dice = random.Random(1)
    for _ in range(GAMES):
        moves, _, winner = self_play(server, "renju", dice, 2000)
        last = {}
        for count in range(len(moves) - 5, 4, -2) if winner == 2 - len(moves) % 2 else []:
            if not (kind := label(program, moves[:count])):
                break
            last[kind] = moves[:count]
        # Only the earliest position of each kind is kept, which is the hardest.
        yield from ((kind, {"rules": "renju", "moves": position}) for kind, position in last.items())


def from_file(file: Path) -> Iterator[Puzzle]:
    for puzzle in map(json.loads, file.read_text().splitlines()):
        yield file.name, {"rules": puzzle["rules"], "moves": puzzle["moves"]}


def main() -> None:
    source = Path(sys.argv[1])
    proven: Counter[str] = Counter()
    asked: Counter[str] = Counter()
    with serving([build(), "--store", "memory"]) as server:
        for kind, body in from_file(source) if source.suffix == ".jsonl" else from_self_play(server, source):
            # A seed empties the tables, so nothing is left from the game that the position came from.
            value = server.post("/analyze", {**body, "time_ms": 1000, "seed": 1})["value"]
            assert value != "loss", body
            asked[kind] += 1
            proven[kind] += value == "win"
    for kind, count in asked.items():
        print(f"{kind}: {proven[kind]} of {count}")


if __name__ == "__main__":
    main()
