"""Compares the CPU time of a move in two settings."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import cache, partial

from .load import ON_SERVER_CORE, Load, Run, create, play
from .server import Server, build, serving

# What is measured, our figure, the baseline's, the result and the target.
Row = tuple[str, object, object, str, str]
# Starts a server and its games afresh.
Setting = Callable[[], AbstractContextManager[Load]]
GAMES, SECONDS, ROUNDS = 100_000, 3, 5


def inarow(*flags: str) -> AbstractContextManager[Server]:
    return serving([*ON_SERVER_CORE, build(), *flags])


@contextmanager
def small_moves(*flags: str, games: int = GAMES) -> Iterator[Load]:
    with inarow(*flags) as server:
        yield Load(server, "small", create(server, {}, games))


in_memory = partial(small_moves, "--store=memory")


@cache
def alone(setting: Setting) -> Run:
    with setting() as load:
        return play(SECONDS, load)[0]


@contextmanager
def bare_route() -> Iterator[Load]:
    head = 109
    body = round(alone(in_memory).answer_bytes) - head
    with serving([*ON_SERVER_CORE, build("baseline"), "route", str(body)]) as server:
        (ids := server.folder / "ids").write_text("\n".join(f"{number:022}" for number in range(GAMES)))
        yield Load(server, "small", ids)


def describe(cpu_us: float, run: Run) -> str:
    return f"{cpu_us:.1f} µs, {run.rate:,.0f}/s, p99 {run.p99_ms:.1f} ms"


def compare(what: str, ours: Setting, baseline: Setting, most: float) -> Row:
    """CPU times from the median round, in which the two take turns. Rates and latencies from each alone."""

    def round_of_turns() -> tuple[float, float, float]:
        with ours() as one, baseline() as other:
            run, base = play(SECONDS, one, other)
        assert baseline is not bare_route or abs(run.answer_bytes - base.answer_bytes) < 3
        return run.cpu_us / base.cpu_us, run.cpu_us, base.cpu_us

    rounds = sorted(round_of_turns() for _ in range(ROUNDS))
    ratio, our_us, base_us = rounds[ROUNDS // 2]
    result = f"{ratio:.2f}× ({rounds[0][0]:.2f} to {rounds[-1][0]:.2f})"
    return what, describe(our_us, alone(ours)), describe(base_us, alone(baseline)), result, f"at most {most}×"
