"""Prints what finding and listing games cost as a store fills. `docs/operations/performance.md` gives the method.

scripts/with-postgres python benches/growth.py [stores] [filling]
"""

import sqlite3
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from statistics import median

from support.load import summary, wrk
from support.server import Server, build, serving
from support.stores import KINDS, empty_store, psql

USERS, PAGE, ROUNDS = 50, 20, 7

# Copies of one real game, shared among 131,072 other users.
FILL_SQLITE = """
    PRAGMA cache_size = -1000000;
    WITH RECURSIVE copies (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copies WHERE n < {count})
    INSERT INTO games (id, origin, changed_at) SELECT randomblob(16), origin, changed_at FROM copies, games
    WHERE number = 1;
    INSERT INTO seats (user_id, is_over, created_at, game)
    SELECT 'guest:' || lower(hex(substr(id, 1, 2))) || (number % 2), number % 10 > 0, changed_at, id FROM games
    WHERE number > 1000;
"""
FILL_POSTGRES = """
    WITH copies AS (
        INSERT INTO inarow_games (id, origin, changed_at, alive_at)
        SELECT uuid_send(gen_random_uuid()), origin, changed_at, alive_at
        FROM generate_series(1, {count}), (SELECT * FROM inarow_games LIMIT 1) AS game RETURNING id, changed_at)
    INSERT INTO inarow_seats (user_id, is_over, created_at, game)
    SELECT 'guest:' || encode(substr(id, 1, 2), 'hex') || get_byte(id, 2) % 2, random() > 0.1, changed_at, id
    FROM copies;
    ANALYZE;
"""


@contextmanager
def holding(games: int, kind: str) -> Iterator[Server]:
    """A server whose store holds this many games. The first 1,000 are those of the users who list."""
    with empty_store(kind) as store:
        with serving([build(), "--store", store]) as server:
            for number in range(USERS * PAGE):
                server.post("/games", {"access": "seats"}, f"inarow_guest_{number % USERS:043}")
        if (count := games - USERS * PAGE) and kind == "PostgreSQL":
            psql(store, FILL_POSTGRES.format(count=count), "CHECKPOINT")
        elif count:
            with closing(sqlite3.connect(store.removeprefix("sqlite:"))) as database:
                database.executescript(FILL_SQLITE.format(count=count))
        with serving([build(), "--store", store]) as server:
            yield server


def micros_each(server: Server, *arguments: object) -> float:
    """By the clock on the wall, so that PostgreSQL's own work counts."""
    return 1e6 / summary(wrk(server, 1, *arguments).communicate()[0], 0).rate


def compared(mode: str, servers: list[Server]) -> str:
    """Table cells for two servers that take turns: the time of each, and their ratio."""
    rounds = [
        [micros_each(server, mode, USERS if mode == "list" else run + 1) for server in servers] for run in range(ROUNDS)
    ]
    ratios = sorted(first / second for first, second in rounds)
    times = " | ".join(f"{median(column):.0f} µs" for column in zip(*rounds, strict=True))
    return f"{times} | {median(ratios):.2f}× ({ratios[0]:.2f} to {ratios[-1]:.2f})"


def stores() -> None:
    with holding(1000, "PostgreSQL") as postgres, holding(1000, "SQLite") as sqlite:
        print(f"| `/me/games`, PostgreSQL against SQLite | {compared('list', [postgres, sqlite])} | at most 6× |\n")


def filling() -> None:
    print("| Route | Store | 1,000,000 games | 1,000 games | Result | Target |\n|---|---|--:|--:|--:|--:|")
    for kind in KINDS:
        with holding(1_000_000, kind) as full, holding(1000, kind) as small:
            for route, mode in (("/me/games", "list"), ("/match", "match")):
                print(f"| `{route}` | {kind} | {compared(mode, [full, small])} | at most 1.5× |", flush=True)


if __name__ == "__main__":
    for part in (stores, filling):
        if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
            part()
