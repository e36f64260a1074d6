"""Prints what the service costs, beside its baselines. `docs/operations/performance.md` gives the method.

scripts/with-postgres python benches/costs.py [NAME...]
"""

import json
import os
import random
import re
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from support import boardgame
from support.comparison import GAMES, SECONDS, Row, bare_route, compare, describe, in_memory, inarow, small_moves
from support.load import ON_LOAD_CORE, ON_SERVER_CORE, Load, create, play
from support.seated import seat_players, sign_in_flags
from support.server import build, read_until, serving

HUGE = {"rules": {"size": 10_000, "k": 50}}


def memory() -> Iterator[Row]:
    yield compare("CPU a move, `memory`", in_memory, bare_route, 1.6)


def sqlite() -> Iterator[Row]:
    yield compare("CPU a move, SQLite", small_moves, bare_route, 3.3)


@contextmanager
def seated(*flags: str, signed_in: bool = False) -> Iterator[Load]:
    with tempfile.TemporaryDirectory() as folder, inarow(*flags, *sign_in_flags(Path(folder)) * signed_in) as server:
        yield seat_players(server, HUGE, signed_in)


@contextmanager
def huge_boards() -> Iterator[Load]:
    with inarow("--store=memory") as server:
        yield Load(server, "large", create(server, HUGE, 1000))


def seats() -> Iterator[Row]:
    @contextmanager
    def with_clocks() -> Iterator[Load]:
        with inarow("--store=memory") as server:
            yield seat_players(server, {**HUGE, "clock": {"initial_ms": 300_000, "increment_ms": 2000}}, False)

    yield compare("A seated move with a clock, against an open one", with_clocks, huge_boards, 1.25)


def operators() -> Iterator[Row]:
    plain = partial(seated, "--store=memory")
    yield compare("A move with a JWT, against a seat's token", partial(plain, signed_in=True), plain, 1.2)
    with serving([*ON_LOAD_CORE, build("baseline"), "receiver"]) as receiver:
        hooks = [f"--webhook-url=http://{receiver.address}", f"--webhook-secret=whsec_{'A' * 32}"]
        yield compare("A move that causes no webhook, against webhooks off", partial(plain, *hooks), plain, 1.2)

        def cpu_us(*flags: str) -> float:
            with seated(*flags) as load:
                before, [run] = load.server.cpu_seconds(), play(SECONDS, load)
                while re.search(rb"^inarow_webhook_outbox [1-9]", load.server.send("GET", "/metrics")[1], re.MULTILINE):
                    time.sleep(0.2)
                return (load.server.cpu_seconds() - before) / run.requests * 1e6

        sent, unsent = best_in_turns(3, partial(cpu_us, *hooks, "--webhook-events=game.turn"), cpu_us)
    figures = f"{sent:.0f} µs", f"{unsent:.0f} µs", f"{sent / unsent:.1f}×"
    yield "A move and its sent webhook on SQLite, against the move alone", *figures, ""


def postgres() -> Iterator[Row]:
    url = os.environ["INAROW_TEST_POSTGRES"]
    with small_moves("--store", url, games=GAMES // 4) as load:
        [run] = play(3 * SECONDS, load)
    subprocess.run(["psql", "-q", url, "-c", "CREATE TABLE plain (id bigserial PRIMARY KEY, body text)"], check=True)
    options = ["-n", "-M", "prepared", "-c", "64", "-T", str(3 * SECONDS), "-f", "-", url]
    insert = "INSERT INTO plain (body) VALUES ('a move');"
    report = subprocess.check_output([*ON_LOAD_CORE, "pgbench", *options], input=insert, text=True)
    inserts = float(re.findall(r"tps = ([\d.]+)", report)[0])
    figures = describe(run.cpu_us, run), f"pgbench: {inserts:,.0f}/s", f"{run.rate / inserts:.2f}×"
    yield "Moves a second, PostgreSQL", *figures, "at least 1.2×"


def boardgame_io() -> Iterator[Row]:
    with boardgame.server() as server, in_memory() as load:
        command = [*ON_LOAD_CORE, "node", str(boardgame.FOLDER / "moves.cjs"), server.address]
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as client:
            assert client.stdin and client.stdout and client.stdout.readline()
            before = server.cpu_seconds()
            print(file=client.stdin, flush=True)
            moves = int(client.stdout.readline())
            theirs = (server.cpu_seconds() - before) / moves * 1e6
        ours = play(SECONDS, load)[0].cpu_us
    yield (
        "CPU a move against boardgame.io",
        f"{ours:.1f} µs",
        f"{theirs:.0f} µs",
        f"{theirs / ours:.0f}× less",
        "15× less",
    )


def large() -> Iterator[Row]:
    @contextmanager
    def late_moves() -> Iterator[Load]:
        with inarow("--store=memory") as server:
            load = Load(server, "large", create(server, {"rules": {"unbounded": True, "k": 50}}, 1), 1)
            while load.first < 110_000:
                # The moves still in flight at the end may have been played too.
                load.first += play(1, load)[0].requests + 100
            yield load

    yield compare("Moves past the 100,000th, against an early one", late_moves, in_memory, 1.2)
    yield compare("A move on 10,000×10,000, against an early one", huge_boards, in_memory, 1.2)


@contextmanager
def judged(path: str, body: object) -> Iterator[tuple[Callable[[], float], int]]:
    """A way to time a request, in seconds, and the memory that the first one takes."""
    data = json.dumps(body, separators=(",", ":")).encode()

    def timed() -> float:
        started = time.perf_counter()
        status, answer = server.send("POST", path, data)
        seconds = time.perf_counter() - started
        assert status == 200 and b'"valid":false' not in answer, answer
        return seconds

    with inarow("--store=memory") as server:
        server.post("/winner", {"moves": "a1" + " " * 10_000})
        before = server.memory("VmHWM")
        timed()
        yield timed, server.memory("VmHWM") - before


def best_in_turns(turns: int, *timers: Callable[[], float]) -> list[float]:
    return [min(times) for times in zip(*[[timer() for timer in timers] for _ in range(turns)], strict=True)]


def baseline_seconds(data: object, *arguments: str) -> float:
    command = [*ON_SERVER_CORE, str(build("baseline")), *arguments]
    return float(subprocess.check_output(command, input=json.dumps(data, separators=(",", ":")), text=True))


def judging() -> Iterator[Row]:
    dice = random.Random(1)
    board = [[dice.randint(1, 2) if row == 0 else dice.randint(0, 2) for _ in range(1000)] for row in range(1000)]
    with judged("/winning-move", {"board": board, "row": 0, "col": 0, "k": 5}) as (timed, _):
        ours, theirs = best_in_turns(
            10, lambda: min(timed() for _ in range(20)), partial(baseline_seconds, board, "parse", "/dev/stdin")
        )
    figures = f"{ours * 1000:.1f} ms", f"serde_json: {theirs * 1000:.1f} ms", f"{ours / theirs:.2f}×"
    yield "`/winning-move` on 1,000,000 cells", *figures, "at most 1.5×"

    def moves(rows: int) -> object:
        points = [[row, col] for row in range(rows) for col in range(1000)]
        return {"rules": {"rows": rows, "cols": 1001, "k": 100}, "moves": dice.sample(points, len(points))}

    def scattered(rows: int) -> object:
        points = [[dice.randrange(10**9), dice.randrange(10**9)] for _ in range(1000 * rows)]
        return {"rules": {"unbounded": True, "k": 5}, "moves": points}

    def picture(rows: int) -> object:
        return {"rules": {"k": 5}, "board": [["XXOO", "OOXX"][row % 2] * 250 for row in range(rows)], "witness": True}

    for path, what, body in [
        ("/winner", "moves", moves),
        ("/winner", "scattered moves", scattered),
        ("/validate", "cells", picture),
    ]:
        with judged(path, body(1000)) as (big, big_peak), judged(path, body(100)) as (small, small_peak):
            times, peaks = best_in_turns(20, big, small), (big_peak, small_peak)
        cells = [f"{seconds * 1000:.0f} ms, {peak / 2**20:.1f} MiB" for seconds, peak in zip(times, peaks, strict=True)]
        ratios = f"{times[0] / times[1]:.1f}×, {big_peak / small_peak:.1f}×"
        yield f"`{path}`, 1,000,000 {what} against 100,000", cells[0], cells[1], ratios, "at most 12×"


def resident() -> Iterator[Row]:
    for what, body, count, most in [
        ("Memory, 1,000,000 tic-tac-toe games at move 8", {"moves": "a3b2c3b3b1a2c2c1"}, 1_000_000, "768 bytes"),
        ("Memory, an empty 10,000×10,000 game", HUGE, 100_000, "2 KiB"),
    ]:
        with inarow("--store=memory", "--max-games=1000100") as server:
            before = server.memory()
            create(server, body, count)
            yield what, "", "", f"{(server.memory() - before) / count:.0f} bytes each", f"at most {most}"


def streams() -> Iterator[Row]:
    with inarow("--store=memory") as server:
        ids = create(server, {}, 10_000).read_text().split()
        before, watchers = server.memory(), [server.connect(f"GET /games/{id}/events") for id in ids]
        for watcher in watchers:
            read_until(watcher, b"id: 0\n")
        for id, watcher in zip(ids, watchers, strict=True):
            server.post(f"/games/{id}/move", {"row": 0, "col": 0})
            read_until(watcher, b"id: 1\n")
        each = (server.memory() - before) / len(ids) / 1024
        yield "10,000 event streams, each given its move", "", "", f"{each:.1f} KiB each", "at most 32 KiB"
        for watcher in watchers:
            watcher.close()


def main() -> None:
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    print("| What | inarow | Baseline | Result | Target |\n|---|---|---|--:|--:|")
    for group in (memory, sqlite, seats, operators, postgres, boardgame_io, large, judging, resident, streams):
        if group.__name__ in sys.argv[1:] or not sys.argv[1:]:
            for row in group():
                print("|", " | ".join(map(str, row)), "|", flush=True)


if __name__ == "__main__":
    main()
