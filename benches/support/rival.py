"""A program that speaks the Gomocup protocol."""

import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

Point = list[int]
RULE_CODES = {"gomoku": 0, "gomoku-standard": 1, "renju": 4}


class Rival:
    def __init__(self, commands: IO[str], answers: IO[str]) -> None:
        self.commands, self.answers = commands, answers
        self.messages: list[str] = []

    def ask(self, *lines: str) -> str:
        """The answer to these lines. `messages` is then what it said on the way."""
        print(*lines, sep="\n", file=self.commands, flush=True)
        self.messages = []
        while (line := self.answers.readline()).startswith(("MESSAGE", "DEBUG")):
            self.messages.append(line)
        return line

    def move(self, moves: list[Point]) -> Point:
        stones = [f"{x},{y},{1 + (len(moves) - ply) % 2}" for ply, (y, x) in enumerate(moves)]
        col, row = map(int, self.ask("BOARD", *stones, "DONE").split(","))
        return [row, col]


@contextmanager
def rival(program: Path, preset: str, size: int, move_ms: int) -> Iterator[Rival]:
    """Starts it afresh, in its own folder."""
    pipe = subprocess.PIPE
    with subprocess.Popen([program.resolve()], cwd=program.parent, stdin=pipe, stdout=pipe, text=True) as process:
        assert process.stdin and process.stdout
        try:
            started = Rival(process.stdin, process.stdout)
            started.ask(f"INFO rule {RULE_CODES[preset]}", f"INFO timeout_turn {move_ms}", f"START {size}")
            yield started
        finally:
            process.kill()
