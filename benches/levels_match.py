"""Plays each bot level against the one below it, with colours swapped."""

import json

from support.server import Server, build, serving

PRESETS = ["connect-four", "gomoku", "gomoku-standard", "renju", "caro", "connect6"]
# Level 5 thinks, so its matches are short.
MATCHES = {"tic-tac-toe": [200] * 4} | {preset: [60, 60, 60, 6] for preset in PRESETS}


def play(server: Server, rules: str, levels: tuple[int, int]) -> int | None:
    """The level that wins, where the first of `levels` moves first."""
    moves: list[list[int]] = []
    player = 1
    while True:
        bot = {"player": player, "level": levels[player - 1]}
        game = server.post("/games", {"rules": rules, "moves": moves, "bot": bot})
        if game["game_over"]:
            return levels[int(game["winner"]) - 1] if game["winner"] else None
        stones = json.loads(server.send("GET", f"/games/{game['id']}/moves")[1])["moves"]
        moves, player = [[stone["row"], stone["col"]] for stone in stones], game["next"]


def main() -> None:
    print("| Game | 2 against 1 | 3 against 2 | 4 against 3 | 5 against 4 |\n|---|--:|--:|--:|--:|")
    with serving([build(), "--store", "memory"]) as server:
        for rules, lengths in MATCHES.items():
            scores = []
            for level, games in enumerate(lengths, 2):
                pairings = [(level, level - 1), (level - 1, level)] * (games // 2)
                winners = [play(server, rules, levels) for levels in pairings]
                scores.append(f"{winners.count(level) + winners.count(None) / 2:g} of {games}")
            print(f"| `{rules}` | {' | '.join(scores)} |", flush=True)


if __name__ == "__main__":
    main()
