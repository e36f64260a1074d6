"""Level 5 moves first in 200 games of Connect Four, against five kinds of opponent."""

import random
import statistics
import time
from collections import Counter
from collections.abc import Callable

import bitbully_databases
from bitbully import bitbully_core

from support.server import Server, build, serving

Opponent = Callable[[list[int]], int]


def opponents(server: Server) -> dict[str, Opponent]:
    dice = random.Random(1)
    book = bitbully_databases.BitBullyDatabases.get_database_path("12-ply-dist")
    solver = bitbully_core.BitBullyCore(book)

    def legal(columns: list[int]) -> list[int]:
        return [col for col in range(7) if columns.count(col) < 6]

    def at_random(columns: list[int]) -> int:
        return dice.choice(legal(columns))

    def perfect(slack: int) -> Opponent:
        def choose(columns: list[int]) -> int:
            board = bitbully_core.BoardCore()
            for col in columns:
                board.play(col)
            scores = solver.scoreMoves(board)
            best = max(scores[col] for col in legal(columns))
            return dice.choice([col for col in legal(columns) if scores[col] >= best - slack])

        return choose

    def level_4(columns: list[int]) -> int:
        game = {"rules": "connect-four", "moves": columns, "bot": {"level": 4}}
        return int(server.post("/games", game)["last_move"]["col"])

    return {
        "BitBully": perfect(0),
        "BitBully, within 2 of its best": perfect(2),
        "BitBully after random openings": lambda columns: (at_random if len(columns) < 10 else perfect(0))(columns),
        "level 4": level_4,
        "random": at_random,
    }


def play(server: Server, opponent: Opponent, replies: list[float]) -> bool:
    game = server.post("/games", {"rules": "connect-four", "bot": {"player": 1, "level": 5}})
    columns = [game["last_move"]["col"]]
    while not game["game_over"]:
        col = opponent(columns)
        started = time.perf_counter()
        game = server.post(f"/games/{game['id']}/move", {"col": col})
        replies.append(time.perf_counter() - started)
        columns += [stone["col"] for stone in game["played"]]
    return bool(game["winner"] == 1)


def main() -> None:
    wins: Counter[str] = Counter()
    replies: list[float] = []
    with serving([build(), "--store", "memory"]) as server:
        for name, opponent in opponents(server).items():
            wins[name] = sum(play(server, opponent, replies) for _ in range(40))
            print(f"{name}: {wins[name]} of 40", flush=True)
    median, longest = statistics.median(replies) * 1000, max(replies) * 1000
    print(f"Won {wins.total()} of 200. Median reply {median:.1f} ms, longest {longest:.0f} ms.")


if __name__ == "__main__":
    main()
