"""Prints how soon a large Swiss's rounds start, and what other games feel of that.

`docs/operations/performance.md` gives the method.

[scripts/with-postgres] python benches/tournaments.py
"""

import json
import random
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from statistics import median
from typing import Any

from support.crowd import Caller, Habit, Tally, crowd, guest_token, playing, tally_for
from support.server import Server, build, serving
from support.stores import KINDS, empty_store

PLAYERS, ROUNDS, BYSTANDERS = 512, 20, 8
ADMIN_KEY, HOUR = "the benchmark's own key", 3_600_000
POLL_SECONDS, PATIENCE_SECONDS = 0.02, 60


class Swiss:
    def __init__(self, server: Server) -> None:
        self.server, self.dice = server, random.Random(1)
        self.pairings: list[dict[str, Any]] = []
        game = {"rated": True, "move_ms": HOUR, "first_move_ms": HOUR}
        settings = {"name": "Open", "format": "swiss", "rounds": ROUNDS, "pause_ms": 0, "game": game}
        self.path = f"/tournaments/{self.as_admin('/tournaments', settings)['id']}"
        self.tokens = {server.get("/me", token)["user"]: token for token in map(guest_token, range(PLAYERS))}
        for token in self.tokens.values():
            server.post(f"{self.path}/join", {}, token)

    def as_admin(self, path: str, body: object) -> dict[str, Any]:
        answer = Caller(self.server, "127.0.0.1", Tally()).ask(path, body, {"X-Admin-Key": ADMIN_KEY})
        assert answer, f"{path} was refused"
        return answer

    def end_game(self, pairing: dict[str, Any], outcome: str) -> None:
        """`outcome` is `draw`, or the side that resigns."""
        action, sides = ("draw", ["first", "second"]) if outcome == "draw" else ("resign", [outcome])
        for side in sides:
            self.server.post(f"/games/{pairing['games'][0]}/{action}", {}, self.tokens[pairing[side]])

    def make_next_round_due(self) -> float:
        """Starts the event or ends the round, and gives the time just before the request that did so."""
        if not self.pairings:
            due = time.monotonic()
            self.as_admin(f"{self.path}/start", {})
            return due
        *outcomes, last = self.dice.choices(["first", "second", "draw"], [9, 9, 2], k=len(self.pairings))
        with ThreadPoolExecutor(8) as pool:
            list(pool.map(self.end_game, self.pairings, outcomes))
        due = time.monotonic()
        self.end_game(self.pairings[-1], last)
        return due

    def begin_round(self, number: int) -> float:
        """The seconds until the round is shown."""
        due = self.make_next_round_due()
        while time.monotonic() < due + PATIENCE_SECONDS:
            status, answer = self.server.send("GET", f"{self.path}/rounds/{number}")
            assert status in (200, 404), answer
            if status == 200:
                seconds, self.pairings = time.monotonic() - due, json.loads(answer)["pairings"]
                assert sum(len(pairing["games"]) for pairing in self.pairings) == PLAYERS // 2
                return seconds
            time.sleep(POLL_SECONDS)
        raise RuntimeError(f"round {number} did not start")


@contextmanager
def inarow(kind: str) -> Iterator[Server]:
    with empty_store(kind) as store, serving([build(), "--store", store, "--admin-key", ADMIN_KEY]) as server:
        yield server


def own_games(server: Server) -> Habit:
    return playing(server, {"rules": "gomoku"}, every=0.05)


def spread(values: list[float], unit: str) -> str:
    return f"{median(values):.2f}{unit} ({min(values):.2f} to {max(values):.2f})"


def measure(kind: str) -> None:
    waits, beside, alone = [], [], []
    with inarow(kind) as server, inarow(kind) as quiet:
        swiss = Swiss(server)
        for number in range(1, ROUNDS + 1):
            with crowd(server, BYSTANDERS, own_games(server)) as tally:
                started = time.monotonic()
                waits.append(swiss.begin_round(number))
                seconds = time.monotonic() - started
            beside.append(tally)
            alone.append(tally_for(seconds, quiet, BYSTANDERS, own_games(quiet)))
    ratios = [ours.millis(100) / baseline.millis(100) for ours, baseline in zip(beside, alone, strict=True)]
    print(f"A Swiss of {PLAYERS} on {kind}, where a round should be shown within 2 s")
    print(f"  Round 1 is shown after {waits[0]:.2f} s, and a later one after {spread(waits[1:], ' s')}")
    print("  Round by round:", *(f"{seconds:.2f}" for seconds in waits))
    for name, tallies in (("beside it", beside), ("with no tournament", alone)):
        print(f"  Other moves {name}: {Tally([answer for tally in tallies for answer in tally.answers])}")
    print(f"  A round's slowest other move, against that with no tournament: {spread(ratios, '×')}", flush=True)


if __name__ == "__main__":
    for kind in KINDS:
        measure(kind)
