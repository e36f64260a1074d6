"""Clients that each take more than their share, within the stated limits. Each says what it saw."""

import json
import socket
import sqlite3
import struct
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from pathlib import Path

from .server import Server

MIB = 2**20


def timed(server: Server, path: str, body: object | None = None) -> tuple[float, dict[str, object]]:
    """Milliseconds, and the answer."""
    started = time.perf_counter()
    _, answer = server.send("POST", path, json.dumps(body).encode()) if body else server.send("GET", path)
    return (time.perf_counter() - started) * 1000, json.loads(answer)


def long_game(moves: int) -> object:
    return {"rules": {"unbounded": True, "k": 9}, "moves": [[9 * index, -9 * index] for index in range(moves)]}


def watch_long_games(server: Server, held: ExitStack) -> str:
    body = json.dumps(long_game(10_000)).encode()
    for _ in range(300):
        status, answer = server.send("POST", "/games", body)
        assert status == 201, answer
        held.enter_context(server.connect(f"GET /games/{json.loads(answer)['id']}/events"))
    return "300 games of 10,000 moves are watched"


def create_long_games(server: Server, seconds: float) -> Counter[int]:
    body, until = json.dumps(long_game(10_000)).encode(), time.monotonic() + seconds

    def create(_: int) -> Counter[int]:
        statuses = Counter[int]()
        while time.monotonic() < until:
            statuses[server.send("POST", "/games", body)[0]] += 1
        return statuses

    with ThreadPoolExecutor(8) as pool:
        return sum(pool.map(create, range(8)), Counter())


def open_streams(server: Server, held: ExitStack, count: int, seconds: float) -> Counter[str]:
    """Every socket is held, refused or not. No wait is long, since a full server may stop accepting."""
    games = [server.post("/games", {"rules": "gomoku"})["id"] for _ in range(100)]
    (host, port), until = server.address.split(":"), time.monotonic() + seconds

    def attempt(number: int) -> str:
        if time.monotonic() > until:
            return "not tried in time"
        try:
            # Linux is slow to find a free port once one address has used half of them.
            source = (f"127.0.0.{2 + number % 8}", 0)
            connection = held.enter_context(socket.create_connection((host, int(port)), 3, source))
            connection.sendall(f"GET /games/{games[number % 100]}/events HTTP/1.1\r\nHost: x\r\n\r\n".encode())
            return connection.recv(12)[9:].decode() or "closed"
        except TimeoutError:
            return "unanswered"
        except ConnectionError:
            return "closed"

    with ThreadPoolExecutor(16) as pool:
        return Counter(pool.map(attempt, range(count)))


def analyse_for_long(server: Server, _: ExitStack) -> str:
    with ThreadPoolExecutor() as pool:
        for _index in range(2):
            pool.submit(server.post, "/analyze", {"rules": "gomoku", "moves": "h8", "time_ms": 10_000})
        time.sleep(1)
        games = [server.post("/games", {"rules": "gomoku", "bot": {"level": level}})["id"] for level in (3, 5)]
        quick, strong = (timed(server, f"/games/{game}/move", {"row": 7, "col": 7})[0] for game in games)
    assert quick < 500 and strong < 1500, (quick, strong)
    return f"beside two long analyses, bots of levels 3 and 5 replied in {quick:.0f} and {strong:.0f} ms"


def caro_chain() -> object:
    """A staircase of fours, each of which can be blocked in its gap or at its end."""
    black, white, (row, col) = [(5, 5)], [], (5, 5)
    for step in range(12):
        down, right = step % 2, 1 - step % 2
        black += [(row + down * far, col + right * far) for far in (1, 2)]
        # One stone closes the four's far end, and one the short cut across the corner.
        white += [(row - down, col - right)] * (step < 11) + [(row + down - right, col + right - down)] * (step > 0)
        row, col = row + 4 * down, col + 4 * right
    white += [(90, 3 * index) for index in range(len(black) - len(white))]
    moves = [point for pair in zip(black, white, strict=True) for point in pair]
    return {"rules": {"preset": "caro", "size": 100}, "moves": moves, "time_ms": 300}


def tangled_renju() -> dict[str, object]:
    rows = ["...", ".X.", ".X.", "...", "X.X", "X.X"]
    black = [(row, col) for row in range(54) for col in range(100) if rows[row % 6][col % 3] == "X"]
    white = [(row, col) for row in range(60, 100) for col in range(100) if (col + 2 * row) % 4 < 2]
    moves = [point for pair in zip(black, white, strict=False) for point in pair]
    return {"rules": {"preset": "renju", "size": 100}, "moves": moves}


def ask_hard_questions(server: Server, _: ExitStack) -> str:
    rows = ["XOXOXOXOX", "XXOXOXOXX", "OXXOXOXXO", "XOXXOXOXX", "OXOOXXOXX", "XOXOXOXXO", "OOOOOOOOO"]
    game = server.post("/games", tangled_renju())["id"]
    answers = {
        "Caro at 300 ms": timed(server, "/analyze", caro_chain()),
        "Renju at 1 ms": timed(server, "/analyze", {**tangled_renju(), "time_ms": 1, "all_moves": True}),
        "its legal moves": timed(server, f"/games/{game}/legal-moves"),
        "the gravity board": timed(server, "/validate", {"rules": {"gravity": True, "k": 99}, "board": rows}),
    }
    said = [answer.get("code", answer.get("reason")) for _, answer in answers.values()]
    assert said == [None, None, "search_limit", "no_move_order"], said
    assert all(millis < 2000 for millis, _ in answers.values()), {name: each[0] for name, each in answers.items()}
    return ", ".join(f"{name} took {millis:.0f} ms" for name, (millis, _) in answers.items())


def store_expired_games(file: Path) -> None:
    with closing(sqlite3.connect(file)) as database:
        database.executescript("""
            WITH RECURSIVE counter (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM counter WHERE n < 4)
            INSERT INTO games (id, origin, changed_at) SELECT randomblob(16), '{}', 1 FROM counter;
            WITH RECURSIVE counter (n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM counter WHERE n < 1999999)
            INSERT INTO changes SELECT number, n, 1, '{"at":1,"events":[{"move":{"row":0,"col":0,"player":1}}]}'
            FROM games CROSS JOIN counter;
        """)


def frame(kind: int, flags: int, stream: int, payload: bytes = b"") -> bytes:
    """Of HTTP/2."""
    return struct.pack(">I", len(payload))[1:] + struct.pack(">BBI", kind, flags, stream) + payload


def hoard_streams(server: Server, held: ExitStack) -> str:
    path = f"/games/{server.post('/games', long_game(400))['id']}/moves"
    get, post = b"\x82\x86\x04" + bytes([len(path)]) + path.encode() + b"\x01\x01x", b"\x83\x86\x04\x05/join\x01\x01x"
    streams, host_and_port = range(1, 2 * 199, 2), server.address.split(":")
    unread = b"".join(frame(1, 5, stream, get) for stream in streams)
    unfinished = b"".join(frame(1, 4, stream, post) + frame(0, 0, stream, b" " * 4000) for stream in streams)
    wide_open = frame(4, 0, 0, struct.pack(">HI", 4, 2**30)) + frame(8, 0, 0, struct.pack(">I", 2**30))
    for requests, connections in [(unread, 75), (wide_open + unread, 75), (unfinished, 150)]:
        for _ in range(connections):
            connection = held.enter_context(socket.socket())
            connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
            connection.settimeout(10)
            connection.connect((host_and_port[0], int(host_and_port[1])))
            with suppress(OSError):
                connection.sendall(b"PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n" + frame(4, 0, 0) + requests)
            time.sleep(0.04)
    length = len(server.send("GET", path)[1])
    return f"300 connections of 199 streams left answers of {length:,} bytes unread, or bodies unfinished"


def stall_uploads(server: Server, held: ExitStack) -> str:
    for _ in range(4):
        with suppress(OSError):
            held.enter_context(server.connect("POST /winner", "Content-Length: 33000000\r\n", b" " * (95 * MIB // 4)))
    started = time.perf_counter()
    status, answer = server.send("POST", "/winner", b'{"moves": []}'.ljust(800_000))
    assert status == 200, answer
    return f"beside 95 MiB of stalled uploads, a body of 800 kB took {(time.perf_counter() - started) * 1000:.0f} ms"
