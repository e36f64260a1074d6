"""Many callers at once, and a tally of how they were answered."""

import http.client
import json
import multiprocessing
import random
import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field
from threading import Event
from typing import Any

from .server import Server

# Callers say who they are in X-Forwarded-For, since all of them connect from loopback.
BEHIND_PROXY = "--trusted-proxy=127.0.0.1"


@dataclass
class Tally:
    """The status and the milliseconds of each answer."""

    answers: list[tuple[int, float]] = field(default_factory=list)

    def refused(self) -> dict[int, int]:
        return dict(Counter(status for status, _ in self.answers if status > 299))

    def millis(self, percentile: int) -> float:
        times = sorted(millis for _, millis in self.answers)
        return times[min(len(times) * percentile // 100, len(times) - 1)]

    def __str__(self) -> str:
        refused = " and ".join(f"{count:,} got {status}" for status, count in self.refused().items())
        times = f"median {self.millis(50):,.1f} ms, p99 {self.millis(99):,.0f} ms, longest {self.millis(100):,.0f} ms"
        return f"{len(self.answers):,} answers, {refused or 'none refused'}, {times}"


class Caller:
    """One connection, which is kept open."""

    def __init__(self, server: Server, address: str, tally: Tally) -> None:
        self.address, self.tally, self.sent_at = address, tally, 0.0
        self.connection = http.client.HTTPConnection(server.address, timeout=60)
        self.connection.connect()

    def send(self, path: str, body: object = None, headers: dict[str, str] | None = None) -> None:
        method, text = ("GET", None) if body is None else ("POST", json.dumps(body).encode())
        self.sent_at = time.perf_counter()
        self.connection.request(method, path, text, {"X-Forwarded-For": self.address, **(headers or {})})

    def receive(self) -> dict[str, Any] | None:
        """The answer, or None for a refusal."""
        response = self.connection.getresponse()
        text = response.read()
        self.tally.answers.append((response.status, (time.perf_counter() - self.sent_at) * 1000))
        return dict(json.loads(text)) if response.status < 300 else None

    def ask(self, path: str, body: object = None, headers: dict[str, str] | None = None) -> dict[str, Any] | None:
        self.send(path, body, headers)
        return self.receive()


Habit = Callable[[Caller, Event], None]


def new_guest() -> dict[str, str]:
    """The header of a user who has not been seen before."""
    return {"Authorization": f"Bearer inarow_guest_{random.getrandbits(128):043}"}


def guest_token(number: int) -> str:
    """That of the same guest on every server, and in `load.lua`."""
    return f"inarow_guest_{number:043}"


def own_address(number: int) -> str:
    return f"10.0.{number // 256}.{number % 256}"


@contextmanager
def crowd(server: Server, size: int, habit: Habit, one_client: bool = False) -> Iterator[Tally]:
    """Callers who keep to a habit until the block ends. Only then is the tally filled in.

    Each crowd has its own process, so that no crowd's times include a wait for another's turn in Python.
    """
    tally, stop, (ours, theirs) = Tally(), Event(), multiprocessing.Pipe()

    def run() -> None:
        ours.close()
        callers = [Caller(server, "10.1.0.0" if one_client else own_address(each), tally) for each in range(size)]
        with ThreadPoolExecutor(size) as pool:
            try:
                running = [pool.submit(habit, caller, stop) for caller in callers]
                theirs.send("started")
                theirs.recv()
            finally:
                stop.set()
        for each in running:
            each.result()
        theirs.send(tally.answers)

    process = multiprocessing.get_context("fork").Process(target=run, daemon=True)
    process.start()
    theirs.close()
    ours.recv()
    yield tally
    ours.send("stop")
    tally.answers = ours.recv()
    process.join()


def tally_for(seconds: float, server: Server, size: int, habit: Habit) -> Tally:
    with crowd(server, size, habit) as tally:
        time.sleep(seconds)
    return tally


def beside_last_stone(game: dict[str, Any]) -> dict[str, int]:
    """This gets in a bot's way often enough to keep it thinking."""
    board = game["board"]
    last = game["last_move"] or {"row": len(board) // 2, "col": len(board) // 2}
    row, col = last["row"], last["col"]
    free = [(y, x) for y, cells in enumerate(board) for x, cell in enumerate(cells) if not cell]
    y, x = min(free, key=lambda point: max(abs(point[0] - row), abs(point[1] - col)) + random.random())
    return {"row": y, "col": x}


def playing(server: Server, settings: object, every: float = 0, stones: int = 20) -> Habit:
    """Moves against a bot every so many seconds, with a new game after so many stones. Only moves are tallied."""

    def habit(caller: Caller, stop: Event) -> None:
        game, due = server.post("/games", settings), time.monotonic() + random.uniform(0, every)
        while not stop.wait(due - time.monotonic()):
            due = time.monotonic() + every
            path = f"/games/{game['id']}"
            if not (answer := caller.ask(f"{path}/move", beside_last_stone(game))):
                # Without this pause, refusals would take the cores from the server.
                stop.wait(0.1)
            game = answer or json.loads(server.send("GET", path)[1])
            if game["game_over"] or game["move_count"] >= stones:
                game = server.post("/games", settings)

    return habit
