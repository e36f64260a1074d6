"""Counts the instructions of a move in memory with callgrind, and fails if they have grown by a tenth.

INAROW_PROFILE=release python benches/instructions.py
"""

import http.client
import json
import re
import socket
import subprocess
import sys
from typing import Any

from support.server import Server, build, serving

# With the `release` profile. Lower these after a gain.
EXPECTED = {"An open move": 56_000, "A seated move with a clock": 73_000}
GAMES = 100
DRAWN_GAME = [(0, 0), (1, 1), (0, 2), (0, 1), (2, 1), (1, 0), (1, 2), (2, 2), (2, 0)]
# A game's path, and each player's headers.
Table = tuple[str, list[dict[str, str]]]


def open_game(server: Server) -> Table:
    return f"/games/{server.post('/games', {})['id']}", [{}, {}]


def seated_game(server: Server) -> Table:
    game = server.post("/games", {"access": "seats", "clock": {"initial_ms": 3_600_000, "increment_ms": 2000}})
    path = f"/games/{game['id']}"
    answers: list[dict[str, Any]] = [game, server.post(f"{path}/join", {"invite": game["invite"]})]
    return path, [{"Authorization": f"Bearer {answer['seat']['token']}"} for answer in answers]


def read_answer(connection: socket.socket) -> None:
    with http.client.HTTPResponse(connection) as answer:
        answer.begin()
        assert answer.status == 200, answer.read()
        answer.read()


def instructions_a_move(server: Server, tables: list[Table]) -> int:
    def control(option: str) -> None:
        subprocess.run(["callgrind_control", option, str(server.pid)], capture_output=True, check=True)

    connection = server.connect("GET /health")
    read_answer(connection)
    control("--zero")
    for path, headers in tables:
        for ply, (row, col) in enumerate(DRAWN_GAME):
            # The body goes in one packet with the head, so that the server always finds it there.
            body = json.dumps({"row": row, "col": col}).encode()
            head = "".join(f"{name}: {value}\r\n" for name, value in headers[ply % 2].items())
            request = f"POST {path}/move HTTP/1.1\r\nHost: x\r\n{head}Content-Length: {len(body)}\r\n\r\n"
            connection.sendall(request.encode() + body)
            read_answer(connection)
    control("--dump")
    latest = max(server.folder.glob("callgrind.out.*.*"))
    return int(re.findall(r"^totals: (\d+)", latest.read_text(), re.MULTILINE)[0]) // (len(tables) * len(DRAWN_GAME))


def main() -> None:
    grown = False
    callgrind = ["env", "TOKIO_WORKER_THREADS=1", "valgrind", "--quiet", "--tool=callgrind"]
    with serving([*callgrind, build(), "--store=memory"]) as server:
        for (what, expected), table in zip(EXPECTED.items(), (open_game, seated_game), strict=True):
            count = instructions_a_move(server, [table(server) for _ in range(GAMES)])
            print(f"{what}: {count:,} instructions, {count / expected:.2f}× those expected")
            grown |= count > 1.1 * expected
    sys.exit("A move costs over a tenth more than it did." if grown else 0)


if __name__ == "__main__":
    main()
