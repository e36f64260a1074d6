"""Checks who wins the empty gravity boards of up to 30 cells against a published table.

python benches/board_values.py URL connect-four-values-by-size.tsv
"""

import csv
import sys
from pathlib import Path

from support.server import Server

VALUES = {"first": "win", "second": "loss", "draw": "draw"}


def main() -> None:
    server = Server(0, sys.argv[1].removeprefix("http://"), Path())
    passed = failed = 0
    for row in csv.DictReader(Path(sys.argv[2]).read_text().splitlines(), delimiter="\t"):
        cols, rows = int(row["width"]), int(row["height"])
        if rows * cols <= 30:
            rules = {"rows": rows, "cols": cols, "k": 4, "gravity": True}
            found = server.post("/analyze", {"rules": rules, "moves": [], "time_ms": 10_000})
            value = VALUES[row["steininger"]]
            if (found["value"], found["plies"]) == (
                value,
                None if value == "draw" else int(row["steininger_last_move"]),
            ):
                passed += 1
            else:
                failed += 1
                print(f"{cols} wide and {rows} high: got {found}, want {row}")
    print(f"boards: {passed} passed, {failed} failed")
    sys.exit(failed > 0 or passed == 0)


if __name__ == "__main__":
    main()
