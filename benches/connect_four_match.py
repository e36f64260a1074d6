"""Checks the opening book against BitBully. Then level 5, and then hints, move first against five kinds of opponent."""

import random
import statistics
import time
from collections.abc import Callable

import bitbully_databases
from bitbully import bitbully_core

from support.server import Server, build, serving

Opponent = Callable[[list[int]], int]


GAMES = 10
solver = bitbully_core.BitBullyCore(bitbully_databases.BitBullyDatabases.get_database_path("12-ply-dist"))


def scores_of(columns: list[int]) -> list[int]:
    board = bitbully_core.BoardCore()
    for col in columns:
        board.play(col)
    return list(solver.scoreMoves(board))


def check_book(server: Server) -> None:
    """Every move of 1,000 random openings of up to six plies has BitBully's score."""
    dice = random.Random(1)
    for _ in range(1000):
        columns = dice.choices(range(7), k=min(6, dice.randrange(20)))
        body = {"rules": "connect-four", "moves": columns, "all_moves": True, "time_ms": 50}
        scores = scores_of(columns)
        for move in server.post("/analyze", body)["moves"]:
            size = 0 if move["value"] == "draw" else 22 - (len(columns) + move["plies"] + 1) // 2
            assert scores[move["col"]] == (size if move["value"] == "win" else -size), (columns, move)
    print("The book agrees with BitBully.", flush=True)


def opponents() -> dict[str, Opponent]:
    dice = random.Random(1)

    def legal(columns: list[int]) -> list[int]:
        return [col for col in range(7) if columns.count(col) < 6]

    def at_random(columns: list[int]) -> int:
        return dice.choice(legal(columns))

    def perfect(slack: int) -> Opponent:
        def choose(columns: list[int]) -> int:
            scores = scores_of(columns)
            best = max(scores[col] for col in legal(columns))
            return dice.choice([col for col in legal(columns) if scores[col] >= best - slack])

        return choose

    return {
        "BitBully": perfect(0),
        "BitBully, within 2 of its best": perfect(2),
        "BitBully after random openings": lambda columns: (at_random if len(columns) < 10 else perfect(0))(columns),
        "random": at_random,
    }


def play(server: Server, first: Opponent, second: Opponent, replies: list[float]) -> bool:
    """Whether the first player wins. `replies` gains the seconds that each of its moves took."""
    columns: list[int] = []
    while not (verdict := server.post("/winner", {"rules": "connect-four", "moves": columns}))["game_over"]:
        started = time.perf_counter()
        columns.append((first if verdict["next"] == 1 else second)(columns))
        if verdict["next"] == 1:
            replies.append(time.perf_counter() - started)
    return bool(verdict["winner"] == 1)


def main() -> None:
    with serving([build(), "--store", "memory"]) as server:
        check_book(server)

        def level_5(columns: list[int]) -> int:
            bot = {"player": len(columns) % 2 + 1, "level": 5}
            return int(
                server.post("/games", {"rules": "connect-four", "moves": columns, "bot": bot})["last_move"]["col"]
            )

        def hints(columns: list[int]) -> int:
            return int(server.post("/analyze", {"rules": "connect-four", "moves": columns})["best"][1])

        for first in (level_5, hints):
            replies: list[float] = []
            seconds = {**opponents(), "level 5": level_5}
            wins = {
                name: sum(play(server, first, second, replies) for _ in range(GAMES))
                for name, second in seconds.items()
            }
            median, longest = statistics.median(replies) * 1000, max(replies) * 1000
            print(f"{first.__name__}, wins of {GAMES}: {wins}. Median move {median:.1f} ms, longest {longest:.0f} ms.")


if __name__ == "__main__":
    main()
