"""Tries to break the release server, and fails if it can.

python benches/trials.py overload      every way to take more than one's share at once, under a cap of 512 MiB
python benches/trials.py creates       large games are created without end, within 512 MiB
python benches/trials.py streams       18,000 event streams are asked for, within 512 MiB
python benches/trials.py bodies        large bodies, stalls and searches, within 512 MiB
python benches/trials.py soak          ten minutes of play, after which memory and the file are level
"""

import json
import multiprocessing
import random
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from pathlib import Path
from threading import Event

from support import hogs
from support.server import Server, build, serving

MIB = 2**20
CAP = 512 * MIB


def large_requests() -> Iterator[tuple[str, str, bytes]]:
    """Requests at and past each limit."""

    def padded(body: object, length: int = 32 * MIB) -> bytes:
        return json.dumps(body, separators=(",", ":")).encode().ljust(length)

    rules = {"unbounded": True, "k": 9}
    moves = [[3 * (index // 1000), 3 * (index % 1000)] for index in range(1_000_001)]
    scattered = [[9 * index, -9 * index] for index in range(1_000_000)]
    solid = [[index // 1000, index % 1000, 1] for index in range(1_000_000)]
    rows = [["XXOO", "OOXX"][row % 2] * 250 for row in range(1001)]
    yield "1,000,000 moves in 32 MiB", "/winner", padded({"rules": rules, "moves": moves[1:]})
    yield "1,000,001 moves", "/winner", padded({"rules": rules, "moves": moves}, 0)
    yield "32 MiB and a byte", "/winner", padded({}, 32 * MIB + 1)
    yield "1,000,000 cells", "/validate", padded({"rules": {"k": 5}, "board": rows[:1000], "witness": True}, 0)
    yield "1,001,000 cells", "/validate", padded({"rules": {"k": 5}, "board": rows}, 0)
    yield "a 32 MiB field", "/winning-move", b'{"row":"' + b"\x7f" * (32 * MIB - 10) + b'"}'
    yield "a 4 MiB word", "/winner", (b'{"rules":"' + b"\x7f" * 4 * MIB + b'"}').ljust(32 * MIB)
    yield "a 4 MiB name", "/winner", (b'{"' + b"~" * 4 * MIB + b'":1}').ljust(32 * MIB)
    yield "1,000,000 scattered moves", "/winner", padded({"rules": rules, "moves": scattered})
    yield "long runs", "/winner", padded({"rules": {**rules, "k": 2000, "turns": "free"}, "moves": solid}, 0)
    yield "32 MiB that is not text", "/import", b"(;C[" + b"\xff" * (32 * MIB - 6) + b"])"
    yield "10,000 opening moves", "/games", padded({"rules": rules, "moves": moves[:10_000]}, 0)
    yield "long searches", "/analyze", padded({"rules": "renju", "moves": "h8i9", "time_ms": 2000}, 0)


def keep_moving(server: Server, stop: Event) -> list[float]:
    game, waits = server.post("/games", {})["id"], []
    while not stop.wait(0.02):
        started = time.perf_counter()
        server.post(f"/games/{game}/move", {"row": 0, "col": 0})
        waits.append(time.perf_counter() - started)
        server.post(f"/games/{game}/undo", {})
    return waits


@contextmanager
def small_game_beside(server: Server, most_p99_ms: float) -> Iterator[None]:
    """It is played from a process of its own, and every move must be accepted."""
    with multiprocessing.Manager() as manager, ProcessPoolExecutor(1) as pool:
        waits = pool.submit(keep_moving, server, stop := manager.Event())
        try:
            yield
        finally:
            stop.set()
        millis = [wait * 1000 for wait in waits.result()]
    median, p99 = statistics.median(millis), statistics.quantiles(millis, n=100)[98]
    print(
        f"{len(millis)} small moves meanwhile: median {median:.1f} ms, p99 {p99:.0f} ms, longest {max(millis):.0f} ms"
    )
    print(f"Resident memory peaked at {server.memory('VmHWM') / MIB:.0f} MiB")
    assert p99 < most_p99_ms and server.memory("VmHWM") < CAP


def overload() -> None:
    with tempfile.TemporaryDirectory() as folder:
        store = f"--store=sqlite:{folder}/games.db"
        subprocess.run([build(), "migrate", store], check=True, capture_output=True)
        hogs.store_expired_games(Path(folder) / "games.db")
        # The cap counts memory that is mapped but not yet used, so the allocator is told to map it late.
        capped = ["env", "MIMALLOC_ARENA_EAGER_COMMIT=0", "prlimit", f"--data={CAP}"]
        with (
            serving([*capped, build(), store, "--memory=512"]) as server,
            small_game_beside(server, 100),
            ExitStack() as held,
            ThreadPoolExecutor() as pool,
        ):
            others = [hogs.watch_long_games, hogs.hoard_streams, hogs.stall_uploads]
            running = [pool.submit(hog, server, held) for hog in others]
            # These two would compete for the few threads for analyses, so they take turns.
            print(hogs.ask_hard_questions(server, held), hogs.analyse_for_long(server, held), sep="\n")
            print(*(hog.result() for hog in running), sep="\n")


def creates() -> None:
    with serving([build(), "--memory=512"]) as server, small_game_beside(server, 1000):
        statuses = hogs.create_long_games(server, seconds=15)
        print(f"Creates of 10,000 moves, by status: {dict(statuses)}")
    assert statuses[201] and set(statuses) <= {201, 503}


def streams() -> None:
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    with serving([build(), "--memory=512"]) as server, ExitStack() as held, small_game_beside(server, 1000):
        outcomes = hogs.open_streams(server, held, 18_000, seconds=18)
        print(f"18,000 event streams, by outcome: {dict(outcomes)}")
        # The small game must also go on while all of them are held.
        time.sleep(2)
    assert outcomes["200"] and set(outcomes) <= {"200", "503", "closed"}


def bodies() -> None:
    requests = list(large_requests())
    with (
        serving([build(), "--max-games=50000"]) as server,
        small_game_beside(server, 1000),
        ThreadPoolExecutor(50) as pool,
    ):
        wide = server.post("/games", {"rules": {"size": 100}})["id"]
        slow = [server.connect("POST /winner", "Content-Length: 33000000\r\n", b" " * 99_000) for _ in range(50)]
        stalled = [server.connect(f"GET /games/{wide}/{route}") for route in ["events", "legal-moves"] * 50]
        for name, path, body in requests:
            count = 400 if path == "/games" else 50
            answers = pool.map(server.send, ["POST"] * count, [path] * count, [body] * count)
            codes = Counter(json.loads(text)["code"] if status > 299 else "answered" for status, text in answers)
            print(f"{name}: {dict(codes)}, peak {server.memory('VmHWM') / MIB:.0f} MiB", flush=True)
            assert "internal_error" not in codes and "store_unavailable" not in codes
        assert all(b" 408 " in sender.recv(100) for sender in slow)
        for connection in slow + stalled:
            connection.close()


def come_and_go(server: Server, until: float, seed: int) -> int:
    dice, games = random.Random(seed), 0
    while time.monotonic() < until:
        rules = {"size": dice.choice([7, 15, 200]), "k": 5}
        # Retention spares a game while its clock runs, so every clock here runs out.
        extras = dice.choice([{}, {"clock": {"initial_ms": 3000}}, {"clock": {"initial_ms": 15_000}}])
        game = server.post("/games", {"rules": rules, **extras})["id"]
        with server.connect(f"GET /games/{game}/events"):
            for col in range(dice.randint(0, 7)):
                server.send("POST", f"/games/{game}/move", json.dumps({"row": 0, "col": col}).encode())
        games += 1
        time.sleep(0.02)
    return games


def soak() -> None:
    with serving([build(), "--retention=20s"]) as server, ThreadPoolExecutor(4) as pool:
        players = [pool.submit(come_and_go, server, time.monotonic() + 600, seed) for seed in range(4)]
        samples = []
        for minute in range(1, 11):
            time.sleep(60)
            samples.append((server.memory(), sum(file.stat().st_size for file in server.folder.glob("inarow.db*"))))
            print(f"Minute {minute}: {samples[-1][0] / MIB:.1f} MiB resident, {samples[-1][1] / MIB:.1f} MiB on disk")
        print(f"{sum(player.result() for player in players):,} games")
        for series in zip(*samples, strict=True):
            assert max(series[5:]) <= 1.1 * max(series[:5])


if __name__ == "__main__":
    {"overload": overload, "creates": creates, "streams": streams, "bodies": bodies, "soak": soak}[sys.argv[1]]()
