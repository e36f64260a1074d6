"""Prints what ratings cost as they and the queues grow. `docs/operations/performance.md` gives the method.

[scripts/with-postgres] python benches/ratings.py [reading] [matching]
"""

import hashlib
import random
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from functools import cache, partial
from statistics import median
from urllib.parse import quote

from support.crowd import guest_token
from support.load import summary, wrk
from support.server import Server, build, serving
from support.stores import KINDS, empty_store, fill

USERS, WAITING, ROUNDS = (1_000_000, 1000), (5000, 50), 7
PRESET, PAGE, HOUR, YEAR = "tic-tac-toe", 50, 3_600_000, 365 * 86_400_000
LEADERBOARD = f"/leaderboards/{PRESET}"
# More than the search widens by in the hour that they wait.
OUT_OF_REACH = 100_000
# The most queues that newcomers ask in. Each holds waiting players on both servers.
ASKED_QUEUES = 25

# Puts a second's load on a server, given the round's number, and gives the microseconds for each request.
Turn = Callable[[int], float]


@contextmanager
def rating(kind: str, ratings: Iterable[tuple[str, float]]) -> Iterator[Server]:
    """A server that holds these users' ratings, none of them provisional."""
    now = round(time.time() * 1000)

    def row(user: str, points: float) -> tuple[object, ...]:
        holder = hashlib.sha256(f"id {user}".encode()).digest()[:16]
        return holder, PRESET, user, "A player", points, 60.0, 0.06, now, 20, 5, 20, now + YEAR

    with empty_store(kind) as store:
        fill(store, "ratings", (row(*each) for each in ratings))
        with serving([build(), "--store", store]) as server:
            yield server


def micros_each(server: Server, *arguments: object) -> float:
    """By the clock on the wall, so that PostgreSQL's own work counts."""
    return 1e6 / summary(wrk(server, 1, *arguments).communicate()[0], 0).rate


def compare(large: Turn, small: Turn) -> str:
    rounds = [(large(number), small(number)) for number in range(1, ROUNDS + 1)]
    ratios = sorted(ours / baseline for ours, baseline in rounds)
    times = " | ".join(f"{median(column):.0f} µs" for column in zip(*rounds, strict=True))
    return f"{times} | {median(ratios):.2f}× ({ratios[0]:.2f} to {ratios[-1]:.2f}) | at most 1.5×"


def get(server: Server, paths: Iterable[str]) -> float:
    (file := server.folder / "paths").write_text("\n".join(paths))
    return micros_each(server, "get", file)


def user_id(number: int) -> str:
    return f"user-{number:07}"


def profiles(server: Server, users: int) -> Turn:
    assert server.get(f"/users/{user_id(users - 1)}")["ratings"]
    dice = random.Random(1)
    return lambda _: get(server, (f"/users/{user_id(dice.randrange(users))}" for _ in range(50_000)))


def page_below(server: Server, rank: int) -> Turn:
    path = f"{LEADERBOARD}?limit={PAGE}"
    for _ in range(rank // PAGE):
        path = f"{LEADERBOARD}?limit={PAGE}&cursor={quote(server.get(path)['cursor'])}"
    assert [player["rank"] - rank for player in server.get(path)["players"]] == list(range(1, PAGE + 1))
    return lambda _: get(server, [path])


def reading() -> None:
    rows: dict[str, Callable[[Server, int], Turn]] = {
        "A profile": profiles,
        "A leaderboard's first page": lambda server, _: page_below(server, 0),
        "A page halfway down": lambda server, users: page_below(server, users // 2),
    }
    print("| What | Store | 1,000,000 users | 1,000 users | Result | Target |\n|---|---|--:|--:|--:|--:|")
    for kind in KINDS:
        with ExitStack() as stack:
            dice, servers = random.Random(1), []
            for users in USERS:
                ratings = ((user_id(number), dice.gauss(1500, 300)) for number in range(users))
                servers.append(stack.enter_context(rating(kind, ratings)))
            for what, turn in rows.items():
                print(f"| {what} | {kind} | {compare(*map(turn, servers, USERS))} |", flush=True)


@cache
def guests() -> list[str]:
    with serving([build(), "--store=memory"]) as server:
        return [server.get("/me", guest_token(number))["user"] for number in range(max(WAITING))]


@contextmanager
def waiting(kind: str, count: int, queues: int) -> Iterator[Server]:
    """A server where so many wait throughout, above and below a newcomer's rating and out of everyone's reach."""
    ratings = [1500.0 + OUT_OF_REACH * (number + 1) * (-1) ** number for number in range(count)]
    with rating(kind, zip(guests(), ratings, strict=False)) as server:

        def wait(number: int) -> str:
            # The terms are those of `load.lua`, where `move_ms` tells the queues apart.
            terms = {"rated": True, "wait_ms": HOUR, "first_move_ms": HOUR, "move_ms": HOUR + number % queues}
            return str(server.post("/match", terms, guest_token(number))["id"])

        with ThreadPoolExecutor(8) as pool:
            games = list(pool.map(wait, range(count)))
        yield server
        for game in (server.get(f"/games/{game}") for game in games):
            assert game["open_seats"] == 1 and not game["game_over"]


def idle_share(server: Server, seconds: float = 3) -> float:
    """The part of a core that it uses unasked, which slows both servers' turns alike and so escapes their ratio."""
    before = server.cpu_seconds()
    time.sleep(seconds)
    return (server.cpu_seconds() - before) / seconds


def newcomers(server: Server, queues: int, run: int) -> float:
    return micros_each(server, "rated", run, min(queues, ASKED_QUEUES))


def matching() -> None:
    layouts = {"Each in a queue alone": WAITING, "Two in each queue": (2500, 25), "All in one queue": (1, 1)}
    print("| Who waits | Store | 5,000 waiting | 50 waiting | Result | Target | Idle CPU with 5,000 |")
    print("|---|---|--:|--:|--:|--:|--:|")
    for kind in KINDS:
        for layout, (many, few) in layouts.items():
            with waiting(kind, WAITING[0], many) as large, waiting(kind, WAITING[1], few) as small:
                idle = idle_share(large)
                result = compare(partial(newcomers, large, many), partial(newcomers, small, few))
            print(f"| {layout} | {kind} | {result} | {idle:.0%} |", flush=True)


if __name__ == "__main__":
    for part in (reading, matching):
        if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
            part()
