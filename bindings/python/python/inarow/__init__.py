"""The referee for k-in-a-row games. Each function takes and gives what the route of its name does."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from threading import Event
from typing import Unpack, cast

from . import _native, types
from ._native import Game
from ._refusal import Refusal

__all__ = [
    "Game",
    "Refusal",
    "analyze",
    "analyze_many",
    "import_record",
    "review",
    "types",
    "validate",
    "winner",
    "winning_move",
]

# How far the other threads may get past one slow request.
_REQUESTS_AHEAD_PER_THREAD = 64

if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_native.forget_searchers)


def _ask(route: str, request: object) -> object:
    return _native.answer(route, _native.to_json(request))


def validate(**request: Unpack[types.ValidateRequest]) -> types.ValidBoard | types.InvalidBoard:
    """Can play reach this board?"""
    return cast("types.ValidBoard | types.InvalidBoard", _ask("validate", request))


def winner(**request: Unpack[types.WinnerRequest]) -> types.Judgement:
    """Who has won these moves, or this board?"""
    return cast(types.Judgement, _ask("winner", request))


def winning_move(**request: Unpack[types.WinningMoveRequest]) -> types.WinningMove:
    """Does the stone on this point make a line?"""
    return cast(types.WinningMove, _ask("winning-move", request))


def import_record(file: bytes | bytearray | str, **options: Unpack[types.ImportOptions]) -> types.Imported:
    """Reads a game from the contents of a psq, SGF, PlayOK or text file."""
    return cast(types.Imported, _native.import_record(file, _native.to_json(options)))


def analyze(
    *, on_progress: Callable[[types.Analysis], object] | None = None, **request: Unpack[types.AnalyzeRequest]
) -> types.Analysis:
    """What is the best move, and who wins with best play? If `on_progress` raises, the search ends with that."""
    return cast(types.Analysis, _native.answer("analyze", _native.to_json(request), on_progress=on_progress))


def review(**request: Unpack[types.ReviewRequest]) -> types.Review:
    """How good was each move of a game?"""
    return cast(types.Review, _ask("review", request))


def analyze_many(
    requests: Iterable[types.AnalyzeRequest | Mapping[str, object]], threads: int | None = None
) -> list[types.Analysis]:
    """Analyses in the order of their requests, made on one thread for each core, or on fewer.

    The first refusal stops them all, and has a note that says which request it was for.
    """
    if threads is not None and threads < 1:
        raise ValueError("`threads` must be 1 or more")
    cores = os.cpu_count() or 1
    threads = cores if threads is None else min(threads, cores)
    answers: list[types.Analysis] = []
    pending: deque[Future[object]] = deque()
    pool, stop = ThreadPoolExecutor(threads), Event()

    def collect(until_left: int) -> None:
        while len(pending) > until_left:
            answers.append(cast(types.Analysis, pending.popleft().result()))

    try:
        for request in requests:
            # It is written at once, since a generator may give the same dict or list again, changed.
            try:
                pending.append(pool.submit(_native.answer, "analyze", _native.to_json(request), stop))
            except Refusal as refusal:
                pending.append(Future())
                pending[-1].set_exception(refusal)
                break
            collect(until_left=threads * _REQUESTS_AHEAD_PER_THREAD)
        collect(until_left=0)
    except Refusal as refusal:
        refusal.add_note(f"The request was number {len(answers)}, counting from 0.")
        raise
    finally:
        stop.set()
        pool.shutdown(cancel_futures=True)
    return answers
