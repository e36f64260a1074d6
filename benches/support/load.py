"""Puts load on a server with wrk. The server has the first core and the load the second."""

import random
import subprocess
from dataclasses import dataclass
from json import dumps
from pathlib import Path

from .server import Server

ON_SERVER_CORE = ["taskset", "-c", "0"]
ON_LOAD_CORE = ["taskset", "-c", "1"]


@dataclass
class Run:
    requests: int
    cpu_us: float
    rate: float
    p99_ms: float
    answer_bytes: float

    def __str__(self) -> str:
        return f"{self.cpu_us:.1f} µs, {self.rate:,.0f}/s, p99 {self.p99_ms:.1f} ms"


def wrk(server: Server, seconds: int, *arguments: object) -> str:
    script = Path(__file__).with_name("load.lua")
    options = ["-t1", "-c64", f"-d{seconds}s", "--timeout=10s", f"--script={script}", f"http://{server.address}"]
    command = [*ON_LOAD_CORE, "wrk", *options, "--", *map(str, arguments)]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def create(server: Server, body: object, count: int) -> Path:
    """Starts games, and gives a file of their ids in a random order."""
    file = server.folder / "ids"
    wrk(server, 600, "create", dumps(body), count, file)
    ids = file.read_text().split()
    assert len(ids) == count
    random.Random(1).shuffle(ids)
    file.write_text("\n".join(ids))
    return file


def play(server: Server, seconds: int, *arguments: object) -> Run:
    """Sends moves, every one of which must be accepted."""
    before = server.cpu_seconds()
    requests, micros, size, p99, failures = map(float, wrk(server, seconds, *arguments).splitlines()[-1].split())
    if failures:
        raise RuntimeError(f"{failures:.0f} of {requests:.0f} moves failed")
    cpu = server.cpu_seconds() - before
    return Run(int(requests), cpu / requests * 1e6, requests / micros * 1e6, p99 / 1000, size / requests)
