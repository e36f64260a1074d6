"""Plays each bot level against the one below it, with colours swapped."""

from support.server import Server, build, serving

MATCHES = {"connect-four": [40, 40, 40, 6], "gomoku": [20, 20, 20, 4]}


def play(server: Server, rules: str, levels: tuple[int, int]) -> int | None:
    """The level that wins, where the first of `levels` moves first."""
    moves: list[list[int]] = []
    while True:
        bot = {"player": len(moves) % 2 + 1, "level": levels[len(moves) % 2]}
        game = server.post("/games", {"rules": rules, "moves": moves, "bot": bot})
        if game["game_over"]:
            return levels[int(game["winner"]) - 1] if game["winner"] else None
        moves.append([game["last_move"]["row"], game["last_move"]["col"]])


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
