"""Prints what a move costs on each store, against another build of the server.

scripts/with-postgres python benches/against.py OTHER_BINARY
"""

import os
import statistics
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from support.load import ON_SERVER_CORE, Load, create, play
from support.server import build, serving

SECONDS, ROUNDS = 2, 3
DATABASES = count()


def new_database() -> str:
    admin, name = os.environ["INAROW_TEST_POSTGRES"], f"against_{next(DATABASES)}"
    subprocess.run(["psql", "-q", admin, "-c", f"CREATE DATABASE {name}"], check=True)
    return f"{admin.rpartition('/')[0]}/{name}"


@contextmanager
def moves(binary: Path, store: str) -> Iterator[Load]:
    url = {"memory": "memory", "SQLite": "sqlite:inarow.db"}.get(store) or new_database()
    with serving([*ON_SERVER_CORE, binary, f"--store={url}"]) as server:
        yield Load(server, "large", create(server, {"rules": {"size": 10_000, "k": 50}}, 1000))


def ratio(other: Path, store: str) -> float:
    with moves(build(), store) as ours, moves(other, store) as theirs:
        run, base = play(SECONDS, ours, theirs)
    return run.cpu_us / base.cpu_us


if __name__ == "__main__":
    for name in ["memory", "SQLite", "PostgreSQL"]:
        ratios = [ratio(Path(sys.argv[1]).resolve(), name) for _ in range(ROUNDS)]
        print(f"{name}: {statistics.median(ratios):.2f}× ({min(ratios):.2f} to {max(ratios):.2f})", flush=True)
