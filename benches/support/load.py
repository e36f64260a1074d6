"""Puts load on a server with wrk. The server has the first core and the load the second."""

import random
import signal
import subprocess
import time
from dataclasses import dataclass
from itertools import cycle
from json import dumps
from pathlib import Path

from .server import Server

ON_SERVER_CORE = ["taskset", "-c", "0"]
ON_LOAD_CORE = ["taskset", "-c", "1"]
TURN_SECONDS = 0.1


@dataclass
class Load:
    """Moves for a server: a mode of `load.lua`, the games' ids, and the first move's number."""

    server: Server
    mode: str
    ids: Path
    first: int = 0


@dataclass
class Run:
    requests: int
    cpu_us: float
    rate: float
    p99_ms: float
    answer_bytes: float


def wrk(server: Server, seconds: int, *arguments: object) -> subprocess.Popen[str]:
    script = Path(__file__).with_name("load.lua")
    options = ["-t1", "-c64", f"-d{seconds}s", "--timeout=10s", f"--script={script}", f"http://{server.address}"]
    command = [*ON_LOAD_CORE, "wrk", *options, "--", *map(str, arguments)]
    return subprocess.Popen(command, stdout=subprocess.PIPE, text=True)


def create(server: Server, body: object, count: int) -> Path:
    """Starts games, and gives a file of their ids in a random order."""
    file = server.folder / "ids"
    wrk(server, 600, "create", dumps(body), count, file).communicate()
    ids = file.read_text().split()
    assert len(ids) == count
    random.Random(1).shuffle(ids)
    file.write_text("\n".join(ids))
    return file


def play(seconds: int, *loads: Load) -> list[Run]:
    """Sends moves, every one of which must be accepted.

    Several loads take short turns, so that a shared machine's changes of pace fall on all alike.
    Their CPU times can then be compared, but their rates and latencies mean nothing.
    """
    before = [load.server.cpu_seconds() for load in loads]
    senders = [wrk(load.server, seconds * len(loads), load.mode, load.ids, load.first) for load in loads]
    turns = cycle(senders)
    while any(sender.poll() is None for sender in senders):
        running = next(turns)
        for sender in senders:
            sender.send_signal(signal.SIGCONT if sender is running else signal.SIGSTOP)
        time.sleep(TURN_SECONDS)
    cpu = [load.server.cpu_seconds() - start for load, start in zip(loads, before, strict=True)]
    return [summary(sender.communicate()[0], used) for sender, used in zip(senders, cpu, strict=True)]


def summary(report: str, cpu_seconds: float) -> Run:
    requests, micros, size, p99, failures = map(float, report.splitlines()[-1].split())
    if failures:
        raise RuntimeError(f"{failures:.0f} of {requests:.0f} moves failed")
    return Run(int(requests), cpu_seconds / requests * 1e6, requests / micros * 1e6, p99 / 1000, size / requests)
