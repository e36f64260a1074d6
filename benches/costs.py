"""Prints what the service costs, beside its baselines. `docs/performance.md` gives the method.

scripts/with-postgres python benches/costs.py [NAME...]
"""

import json
import os
import random
import re
import resource
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from pathlib import Path

import pyspiel

from support.load import ON_LOAD_CORE, ON_SERVER_CORE, Run, create, play
from support.server import Server, build, serving

# What is measured, our figure, the baseline's, the result and the target.
Row = tuple[str, object, object, str, str]
GAMES, SECONDS, ROUNDS = 100_000, 3, 3
HUGE = {"rules": {"size": 10_000, "k": 50}}


def inarow(*flags: str) -> AbstractContextManager[Server]:
    return serving([*ON_SERVER_CORE, build(), *flags])


def small_moves(*flags: str) -> Run:
    with inarow(*flags) as server:
        return play(server, SECONDS, "small", create(server, {}, GAMES))


def bare_route(like: Run) -> Run:
    head = 109
    with serving([*ON_SERVER_CORE, build("baseline"), "route", str(round(like.answer_bytes) - head)]) as server:
        (ids := server.folder / "ids").write_text("\n".join(f"{number:022}" for number in range(GAMES)))
        run = play(server, SECONDS, "small", ids)
    assert abs(run.answer_bytes - like.answer_bytes) < 3
    return run


def compare(what: str, ours: Callable[[], Run], baseline: Callable[[Run], Run], most: float) -> Row:
    """Measures the two in turn, and reports the round with the median ratio."""
    rounds = [(run := ours(), baseline(run)) for _ in range(ROUNDS)]
    run, base = sorted(rounds, key=lambda pair: pair[0].cpu_us / pair[1].cpu_us)[ROUNDS // 2]
    return what, run, base, f"{run.cpu_us / base.cpu_us:.2f}×", f"at most {most}×"


def memory() -> Iterator[Row]:
    yield compare("CPU a move, `memory`", lambda: small_moves("--store=memory"), bare_route, 1.25)


def sqlite() -> Iterator[Row]:
    yield compare("CPU a move, SQLite", small_moves, bare_route, 2)


def postgres() -> Iterator[Row]:
    url = os.environ["INAROW_TEST_POSTGRES"]
    with inarow("--store", url) as server:
        run = play(server, 3 * SECONDS, "small", create(server, {}, GAMES // 4))
    subprocess.run(["psql", "-q", url, "-c", "CREATE TABLE plain (id bigserial PRIMARY KEY, body text)"], check=True)
    options = ["-n", "-M", "prepared", "-c", "64", "-T", str(3 * SECONDS), "-f", "-", url]
    insert = "INSERT INTO plain (body) VALUES ('a move');"
    report = subprocess.check_output([*ON_LOAD_CORE, "pgbench", *options], input=insert, text=True)
    inserts = float(re.findall(r"tps = ([\d.]+)", report)[0])
    yield "Moves a second, PostgreSQL", run, f"pgbench: {inserts:,.0f}/s", f"{run.rate / inserts:.2f}×", "at least 0.5×"


def boardgame() -> Iterator[Row]:
    folder = Path(__file__).with_name("boardgame").resolve()
    subprocess.run(["npm", "install", "--silent", "--no-package-lock"], cwd=folder, check=True)
    with serving([*ON_SERVER_CORE, "node", folder / "main.cjs"]) as server:
        command = [*ON_LOAD_CORE, "node", str(folder / "main.cjs"), server.address]
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as client:
            assert client.stdin and client.stdout and client.stdout.readline()
            before = server.cpu_seconds()
            print(file=client.stdin, flush=True)
            moves = int(client.stdout.readline())
            theirs = (server.cpu_seconds() - before) / moves * 1e6
    ours = small_moves("--store=memory").cpu_us
    yield (
        "CPU a move against boardgame.io",
        f"{ours:.1f} µs",
        f"{theirs:.0f} µs",
        f"{theirs / ours:.0f}× less",
        "15× less",
    )


def engine() -> Iterator[Row]:
    rules, dice = pyspiel.load_game("mnk", {"m": 15, "n": 15, "k": 5}), random.Random(1)
    games = []
    for _ in range(300):
        state = rules.new_initial_state()
        while not state.is_terminal():
            state.apply_action(dice.choice(state.legal_actions()))
        games.append(state.history())

    def replay() -> float:
        started = time.perf_counter()
        for actions in games:
            apply_action = rules.new_initial_state().apply_action
            for action in actions:
                apply_action(action)
        return (time.perf_counter() - started) / sum(map(len, games))

    theirs = min(replay() for _ in range(5))
    ours = float(subprocess.check_output([build("baseline"), "engine"], input=json.dumps(games), text=True))
    figures = f"{ours * 1e9:.0f} ns", f"{theirs * 1e6:.1f} µs", f"{theirs / ours:.0f}× faster"
    yield "An engine move against OpenSpiel", *figures, "500× faster"


def large() -> Iterator[Row]:
    def late_moves() -> Run:
        with inarow("--store=memory") as server:
            ids = create(server, {"rules": {"unbounded": True, "k": 50}}, 1)
            played = 0
            while played < 100_000:
                played += play(server, 1, "large", ids, played + 1).requests + 100
            return play(server, SECONDS, "large", ids, played + 1)

    def huge_boards() -> Run:
        with inarow("--store=memory") as server:
            return play(server, SECONDS, "large", create(server, HUGE, 1000))

    for what, ours in [("Moves past the 100,000th", late_moves), ("A move on 10,000×10,000", huge_boards)]:
        yield compare(f"{what}, against an early one", ours, lambda _: small_moves("--store=memory"), 1.2)


def judged(path: str, body: object) -> tuple[float, int]:
    """The best time for a request in seconds, and the memory that the first one takes."""
    data, times = json.dumps(body, separators=(",", ":")).encode(), []
    with inarow("--store=memory") as server:
        server.post("/winner", {"moves": "a1" + " " * 10_000})
        before, peak = server.memory("VmHWM"), 0
        for _ in range(20):
            started = time.perf_counter()
            status, answer = server.send("POST", path, data)
            times.append(time.perf_counter() - started)
            assert status == 200 and b'"valid":false' not in answer, answer
            peak = peak or server.memory("VmHWM") - before
    return min(times), peak


def judging() -> Iterator[Row]:
    dice = random.Random(1)
    board = [[dice.randint(1, 2) if row == 0 else dice.randint(0, 2) for _ in range(1000)] for row in range(1000)]
    ours, _ = judged("/winning-move", {"board": board, "row": 0, "col": 0, "k": 5})
    text = json.dumps(board, separators=(",", ":"))
    theirs = float(subprocess.check_output([build("baseline"), "parse", "/dev/stdin"], input=text, text=True))
    figures = f"{ours * 1000:.1f} ms", f"serde_json: {theirs * 1000:.1f} ms", f"{ours / theirs:.2f}×"
    yield "`/winning-move` on 1,000,000 cells", *figures, "at most 1.5×"

    def moves(rows: int) -> object:
        points = [[row, col] for row in range(rows) for col in range(1000)]
        return {"rules": {"rows": rows, "cols": 1001, "k": 100}, "moves": dice.sample(points, len(points))}

    def picture(rows: int) -> object:
        return {"rules": {"k": 5}, "board": [["XXOO", "OOXX"][row % 2] * 250 for row in range(rows)], "witness": True}

    for path, body in [("/winner", moves), ("/validate", picture)]:
        big, small = judged(path, body(1000)), judged(path, body(100))
        cells = [f"{seconds * 1000:.0f} ms, {peak / 2**20:.1f} MiB" for seconds, peak in (big, small)]
        ratios = f"{big[0] / small[0]:.1f}×, {big[1] / small[1]:.1f}×"
        yield f"`{path}` on 1,000,000 against 100,000", cells[0], cells[1], ratios, "at most 12×"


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


def read_until(connection: socket.socket, wanted: bytes) -> None:
    received = b""
    while wanted not in received:
        received += (more := connection.recv(4096))
        assert more, "the stream ended"


def main() -> None:
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    print("| What | inarow | Baseline | Result | Target |\n|---|---|---|--:|--:|")
    for group in (memory, sqlite, postgres, boardgame, engine, large, judging, resident, streams):
        if group.__name__ in sys.argv[1:] or not sys.argv[1:]:
            for row in group():
                print("|", " | ".join(map(str, row)), "|", flush=True)


if __name__ == "__main__":
    main()
