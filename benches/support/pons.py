"""Pascal Pons's test sets for Connect Four."""


def expected(moves: str, score: int) -> tuple[str, int | None]:
    """The value and plies that a listed score stands for. It is 22 less the winner's stones, or 0 in a draw."""
    if score == 0:
        return "draw", None
    first_player_wins = (score > 0) == (len(moves) % 2 == 0)
    return "win" if score > 0 else "loss", 2 * (22 - abs(score)) - first_player_wins - len(moves)
