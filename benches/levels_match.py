"""Plays each bot level against the one below it, with colours swapped.

python benches/levels_match.py [BINARY]

Given another build of the server, it plays levels 1 to 3 against the same levels of that one instead.
"""

import json
import sys
from typing import NamedTuple

from support.server import Server, build, serving

PRESETS = ["connect-four", "gomoku", "gomoku-standard", "renju", "caro", "connect6"]
# Level 5 thinks, so its matches are short.
MATCHES = {"tic-tac-toe": [200] * 4} | {preset: [60, 60, 60, 6] for preset in PRESETS}
GAMES_BETWEEN_BUILDS = 200


class Bot(NamedTuple):
    server: Server
    level: int


def play(rules: str, bots: tuple[Bot, Bot]) -> Bot | None:
    """The winner, where the first of `bots` moves first."""
    moves: list[list[int]] = []
    player = 1
    while True:
        server, level = bots[player - 1]
        game = server.post("/games", {"rules": rules, "moves": moves, "bot": {"player": player, "level": level}})
        if game["game_over"]:
            return bots[int(game["winner"]) - 1] if game["winner"] else None
        stones = json.loads(server.send("GET", f"/games/{game['id']}/moves")[1])["moves"]
        moves, player = [[stone["row"], stone["col"]] for stone in stones], game["next"]


def match(rules: str, bot: Bot, other: Bot, games: int) -> str:
    """The points of the first bot."""
    winners = [play(rules, bots) for bots in [(bot, other), (other, bot)] * (games // 2)]
    return f"{winners.count(bot) + winners.count(None) / 2:g} of {games}"


def ladder(server: Server) -> None:
    print("| Game | 2 against 1 | 3 against 2 | 4 against 3 | 5 against 4 |\n|---|--:|--:|--:|--:|")
    for rules, lengths in MATCHES.items():
        scores = (match(rules, Bot(server, n), Bot(server, n - 1), games) for n, games in enumerate(lengths, 2))
        print(f"| `{rules}` | {' | '.join(scores)} |", flush=True)


def between_builds(ours: Server, theirs: Server) -> None:
    print("| Game | Level 1 | Level 2 | Level 3 |\n|---|--:|--:|--:|")
    for rules in PRESETS:
        scores = (match(rules, Bot(ours, n), Bot(theirs, n), GAMES_BETWEEN_BUILDS) for n in (1, 2, 3))
        print(f"| `{rules}` | {' | '.join(scores)} |", flush=True)


def main() -> None:
    with serving([build(), "--store", "memory"]) as ours:
        if len(sys.argv) == 1:
            ladder(ours)
        else:
            with serving([sys.argv[1], "--store", "memory"]) as theirs:
                between_builds(ours, theirs)


if __name__ == "__main__":
    main()
