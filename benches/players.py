"""Finds how many players one core holds. `docs/operations/sizing.md` gives the method.

scripts/with-postgres python benches/players.py [memory] [SQLite] [PostgreSQL] [boardgame.io]
"""

import resource
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

from support import boardgame
from support.load import ON_LOAD_CORE, ON_SERVER_CORE
from support.server import Server, build, cpu_seconds, serving
from support.stores import KINDS, empty_store

SECRET = "a-shared-secret-of-32-bytes-or-so"
FIRST_PLAYERS = 1000
# Games last about a minute, so this is a little more than the rate at which players start a new one.
GROWTH_A_SECOND = 1.02
WINDOW_SECONDS = 5
MOST_MS = 100
SECONDS_BETWEEN_A_PLAYERS_MOVES = 6
# With fewer of the expected moves than this, too many players are waiting for a game.
LEAST_PACE = 0.85
# One slow window may be the machine's fault. The run ends after so many in a row.
LAST_FAILURES = 3

Contender = tuple[Server, Sequence[str | Path]]


@dataclass
class Window:
    players: int
    p99_ms: float
    pace: float
    failures: list[str]
    server_cores: float
    load_cores: float
    bytes_each: float

    def holds(self) -> bool:
        return self.p99_ms <= MOST_MS and self.pace >= LEAST_PACE and not self.failures

    def __str__(self) -> str:
        return (
            f"{self.players:,} players: p99 {self.p99_ms:.0f} ms, {self.pace:.0%} of the moves, "
            f"server {self.server_cores:.0%}, load {self.load_cores:.0%}. " + "".join(self.failures[:1])
        )


@contextmanager
def contender(name: str) -> Iterator[Contender]:
    """A server, and the command that plays on it."""
    with ExitStack() as stack:
        if name == "boardgame.io":
            server = stack.enter_context(boardgame.server())
            yield server, ["node", boardgame.FOLDER / "players.cjs", server.address]
        else:
            store = name if name == "memory" else stack.enter_context(empty_store(name))
            flags = [f"--store={store}", "--max-streams=1000000", f"--jwt-secret={SECRET}"]
            command = [*ON_SERVER_CORE, str(build()), *flags, "--jwt-issuer=us", "--jwt-audience=app"]
            server = stack.enter_context(serving(command))
            yield server, [build("players"), server.address, SECRET]


def windows(server: Server, command: Sequence[str | Path]) -> Iterator[Window]:
    """Adds players for as long as it is asked to go on. Each window counts those who were there as it began."""
    heard, empty, players = server.folder / "heard", server.memory(), 0
    with (
        heard.open("w") as output,
        heard.open() as lines,
        subprocess.Popen([*ON_LOAD_CORE, *command], stdin=subprocess.PIPE, stdout=output, text=True) as load,
    ):

        def grow_to(wanted: float) -> None:
            nonlocal players
            for tenths_left in range(10 * WINDOW_SECONDS, 0, -1):
                print(more := round((wanted - players) / tenths_left), file=load.stdin, flush=True)
                players += more
                time.sleep(0.1)

        try:
            grow_to(FIRST_PLAYERS)
            grow_to(FIRST_PLAYERS)
            lines.readlines()
            while True:
                present, started = players, time.monotonic()
                before = server.cpu_seconds(), cpu_seconds(load.pid)
                grow_to(players * GROWTH_A_SECOND**WINDOW_SECONDS)
                seconds, said = time.monotonic() - started, lines.read().splitlines()
                failures = [line for line in said if line.startswith("failed")]
                delays = sorted(float(line) for line in said if not line.startswith("failed")) or [float("inf")]
                yield Window(
                    present,
                    delays[len(delays) * 99 // 100],
                    len(delays) / seconds * SECONDS_BETWEEN_A_PLAYERS_MOVES / present,
                    failures,
                    (server.cpu_seconds() - before[0]) / seconds,
                    (cpu_seconds(load.pid) - before[1]) / seconds,
                    (server.memory() - empty) / players,
                )
        finally:
            load.kill()


def most_players(name: str) -> Window:
    held, failed = [], 0
    with contender(name) as (server, command):
        for window in windows(server, command):
            print(f"{name}, {window}", file=sys.stderr)
            held += [window] * window.holds()
            failed = 0 if window.holds() else failed + 1
            if failed == LAST_FAILURES:
                break
    return held[-1] if held else sys.exit(f"{name} does not hold {FIRST_PLAYERS} players.")


def main() -> None:
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    held = {name: most_players(name) for name in sys.argv[1:] or ["memory", *KINDS, "boardgame.io"]}
    print("| Server | Players | p99 | Its core | The load's | CPU a second, each | Memory, each |\n|---|" + "--:|" * 6)
    for name, most in held.items():
        print(
            f"| {name} | {most.players:,} | {most.p99_ms:.0f} ms | {most.server_cores:.0%} | {most.load_cores:.0%} | "
            f"{most.server_cores / most.players * 1e6:.0f} µs | {most.bytes_each / 1024:.0f} KiB |"
        )


if __name__ == "__main__":
    main()
