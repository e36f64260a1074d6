"""Prints what users' streams cost, and how a long history is erased. `docs/operations/performance.md` gives the method.

scripts/with-postgres python benches/users.py [streams] [erasure]
"""

import json
import os
import resource
import sys
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from itertools import count

from support.comparison import compare, in_memory, inarow
from support.load import Load, create
from support.server import Server, read_until

STREAMS, GAMES = 10_000, 50_000


def guest(server: Server) -> str:
    return str(server.post("/guests", {})["token"])


@contextmanager
def followed(server: Server) -> Iterator[float]:
    """Holds the streams of users who each have a game, and gives the bytes that one takes."""
    tokens = [guest(server) for _ in range(STREAMS)]
    for token in tokens:
        server.post("/games", {"access": "seats"}, token)
    before = server.memory()
    with ExitStack() as stack:
        for token in tokens:
            stream = server.connect("GET /me/events", f"Authorization: Bearer {token}\r\n")
            read_until(stack.enter_context(stream), b"event: game\n")
        yield (server.memory() - before) / STREAMS


@contextmanager
def moves_among_streams() -> Iterator[Load]:
    with inarow("--store=memory", "--max-games=200000") as server, followed(server):
        yield Load(server, "small", create(server, {}, 100_000))


def streams() -> None:
    with inarow("--store=memory") as server, followed(server) as each:
        print(f"An idle user's stream: {each / 1024:.1f} KiB", flush=True)
    print(*compare("A move among 10,000 users' streams", moves_among_streams, in_memory, 1.1), sep=" | ", flush=True)


def erase(store: str) -> str:
    with inarow(f"--store={store}") as server:
        token, other = guest(server), server.post("/games", {"rules": {"size": 10_000, "k": 50}})["id"]
        with ThreadPoolExecutor(16) as pool:
            for _ in pool.map(lambda _: server.post("/games", {"access": "seats", "name": "A"}, token), range(GAMES)):
                pass
        is_done, waits = threading.Event(), []

        def keep_playing() -> None:
            for number in count():
                sent = time.monotonic()
                server.post(f"/games/{other}/move", {"row": number // 1000, "col": number % 1000})
                waits.append(time.monotonic() - sent)
                if is_done.wait(0.05):
                    return

        with ThreadPoolExecutor(1) as pool:
            playing, started = pool.submit(keep_playing), time.monotonic()
            try:
                with server.connect("DELETE /me", f"Authorization: Bearer {token}\r\n") as deletion:
                    deletion.settimeout(600)
                    read_until(deletion, b"HTTP/1.1 204")
            finally:
                is_done.set()
            seconds = time.monotonic() - started
            playing.result()
        assert not json.loads(server.send("GET", "/me/games", bearer=token)[1])["games"]
    return f"{seconds:.0f} s. Another game's longest move took {max(waits) * 1000:.0f} ms"


def erasure() -> None:
    for name, store in [("SQLite", "sqlite:inarow.db"), ("PostgreSQL", os.environ["INAROW_TEST_POSTGRES"])]:
        print(f"DELETE /me with {GAMES:,} games on {name}: {erase(store)}", flush=True)


if __name__ == "__main__":
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    for trial in (streams, erasure):
        if trial.__name__ in sys.argv[1:] or not sys.argv[1:]:
            trial()
