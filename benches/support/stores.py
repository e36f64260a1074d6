"""Empty durable stores, and a way to fill their tables."""

import os
import sqlite3
import subprocess
import tempfile
import uuid
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager

from .server import build

POSTGRES = os.environ.get("INAROW_TEST_POSTGRES", "")
KINDS = ["SQLite", "PostgreSQL"] if POSTGRES else ["SQLite"]


def psql(url: str, *commands: str, data: str = "") -> None:
    arguments = [f"--command={command}" for command in commands]
    subprocess.run(["psql", "--quiet", "--set=ON_ERROR_STOP=1", url, *arguments], input=data, text=True, check=True)


@contextmanager
def empty_store(kind: str) -> Iterator[str]:
    """A value for `--store`. What it names is deleted when the block ends."""
    if kind == "SQLite":
        with tempfile.TemporaryDirectory() as folder:
            yield f"sqlite:{folder}/games.db"
        return
    name = f"bench_{uuid.uuid4().hex}"
    psql(POSTGRES, f"CREATE DATABASE {name}")
    try:
        yield f"{POSTGRES.rpartition('/')[0]}/{name}"
    finally:
        psql(POSTGRES, f"DROP DATABASE {name} WITH (FORCE)")


def fill(store: str, table: str, rows: Iterable[Sequence[object]]) -> None:
    """Adds rows to a store that no server has open. Their texts must need no escaping."""
    subprocess.run([build(), "--store", store, "migrate"], stdout=subprocess.DEVNULL, check=True)
    if store.startswith("sqlite:"):
        with closing(sqlite3.connect(store.removeprefix("sqlite:"))) as database, database:
            database.execute("PRAGMA cache_size = -1000000")
            marks = ", ".join("?" for _ in database.execute(f"PRAGMA table_info({table})"))
            database.executemany(f"INSERT INTO {table} VALUES ({marks})", rows)
    else:
        lines = (",".join(f"\\x{each.hex()}" if isinstance(each, bytes) else str(each) for each in row) for row in rows)
        copy = f"COPY inarow_{table} FROM STDIN (FORMAT csv)"
        psql(store, copy, f"VACUUM ANALYZE inarow_{table}", "CHECKPOINT", data="\n".join(lines))
