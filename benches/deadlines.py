"""How long past its `time_ms` an answer comes, on boards of every shape, at the median of five."""

import random
import statistics
import time

from support.server import build, serving

SIZES = [(15, 15), (100, 100), (1, 10_000), (10_000, 1), (20, 500)]
KINDS: list[dict[str, object]] = [
    {"k": 5},
    {"k": 5, "win": "renju"},
    {"k": 6, "turns": "connect6"},
    {"k": 12, "win": "exact"},
    {"k": 5, "gravity": True},
]
TIME_MS = 50


def main() -> None:
    dice = random.Random(1)
    print("| Board | `/analyze` | With `all_moves` | `/review` |\n|---|--:|--:|--:|")
    with serving([build(), "--store", "memory"]) as server:

        def overrun(path: str, body: dict[str, object]) -> float:
            started = time.perf_counter()
            server.post(path, {**body, "time_ms": TIME_MS})
            return 1000 * (time.perf_counter() - started) - TIME_MS

        for rows, cols in SIZES:
            worst = [0.0, 0.0, 0.0]
            for kind in KINDS:
                points = [divmod(cell, cols) for cell in dice.sample(range(rows * cols), 12)]
                moves = [col for _, col in points[:3]] if "gravity" in kind else points
                body: dict[str, object] = {"rules": {"rows": rows, "cols": cols, **kind}, "moves": moves}
                asks = [("/analyze", body), ("/analyze", {**body, "all_moves": True}), ("/review", body)]
                medians = (statistics.median(overrun(*ask) for _ in range(5)) for ask in asks)
                worst = list(map(max, worst, medians))
            print(f"| {rows:,}×{cols:,} |", *(f"{ms:.0f} ms |" for ms in worst), flush=True)


if __name__ == "__main__":
    main()
