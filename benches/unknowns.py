"""How many random Connect Four positions past the opening book stay `unknown` at the default time."""

import json
import random
from collections import Counter

from support.server import Server, build, serving

POSITIONS = 1000
PLIES = range(7, 31)


def random_position(server: Server, dice: random.Random) -> str:
    """The columns of a game of random moves that is not over."""
    plies = dice.choice(PLIES)
    while True:
        moves = "".join(dice.choices("1234567", k=plies))
        status, verdict = server.send("POST", "/winner", b'{"rules":"connect-four","moves":"%b"}' % moves.encode())
        if status == 200 and not json.loads(verdict)["game_over"]:
            return moves


def main() -> None:
    dice = random.Random(1)
    unknown: Counter[int] = Counter()
    with serving([build(), "--store", "memory"]) as server:
        for _ in range(POSITIONS):
            moves = random_position(server, dice)
            unknown[len(moves)] += (
                server.post("/analyze", {"rules": "connect-four", "moves": moves})["value"] == "unknown"
            )
    print(f"{unknown.total()} of {POSITIONS:,} are unknown. By plies: {dict(sorted((+unknown).items()))}")


if __name__ == "__main__":
    main()
