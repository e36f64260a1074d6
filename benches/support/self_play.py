"""Games that the server plays against itself."""

import random
from typing import Any

from support.rival import Point
from support.server import Server


def self_play(server: Server, rules: str, dice: random.Random, nodes: int) -> tuple[list[Point], list[Any], int | None]:
    """From three to five random stones: the moves, the analysis that chose each later one, and the winner."""
    moves = dice.sample([[row, col] for row in range(4, 11) for col in range(4, 11)], dice.randint(3, 5))
    analyses = []
    while not (verdict := server.post("/winner", {"rules": rules, "moves": moves}))["game_over"]:
        found = server.post("/analyze", {"rules": rules, "moves": moves, "max_nodes": nodes})
        analyses.append({**found, "mover": verdict["next"]})
        moves.append(found["best"])
    return moves, analyses, verdict["winner"]
