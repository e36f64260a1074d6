"""Prints how well rated quick matches find hidden strengths. `docs/operations/performance.md` gives the method.

python benches/rating_simulation.py [SEED]
"""

import random
import sys
import time
from collections import Counter
from collections.abc import Sequence
from statistics import correlation
from typing import Any

from support.crowd import Caller, Tally, guest_token
from support.server import Server, build, serving

PLAYERS, GAMES, HOUR = 1000, 30, 3_600_000
TERMS = {"rated": True, "wait_ms": HOUR, "first_move_ms": HOUR, "move_ms": HOUR}
# The last few may be too far apart to meet soon. They get this long, and then count with the games that they have.
LAST_FEW, LAST_SECONDS = 20, 90


class Club:
    def __init__(self, server: Server, seed: int) -> None:
        self.caller, self.dice = Caller(server, "127.0.0.1", Tally()), random.Random(seed)
        self.tokens = {server.get("/me", token)["user"]: token for token in map(guest_token, range(PLAYERS))}
        self.strengths = {user: self.dice.gauss(1500, 300) for user in self.tokens}
        self.played, self.moved = Counter[str](), 0

    def ask(self, path: str, body: object = None, user: str | None = None) -> dict[str, Any]:
        answer = self.caller.ask(path, body, {"Authorization": f"Bearer {self.tokens[user]}"} if user else {})
        assert answer, f"{path}: {self.caller.tally.refused()}"
        return answer

    def decide(self, game: dict[str, Any]) -> list[str]:
        """Ends a game by Elo's formula, and gives those of its players who want another."""
        one, other = users = sorted(player["user"] for player in game["players"])
        chance = 1 / (1 + 10 ** ((self.strengths[other] - self.strengths[one]) / 400))
        self.ask(f"/games/{game['id']}/resign", {}, other if self.dice.random() < chance else one)
        self.played.update(users)
        return [user for user in users if self.played[user] < GAMES]

    def play(self) -> None:
        """In waves: all who are free ask for a match, and then every game that has two players is decided."""
        free, deadline = list(self.tokens), float("inf")
        games: dict[str, dict[str, Any]] = {}
        while (left := len(free) + len(games)) > 1 and time.monotonic() < deadline:
            if left <= LAST_FEW:
                deadline = min(deadline, time.monotonic() + LAST_SECONDS)
            self.dice.shuffle(free)
            games |= {game["id"]: game for game in (self.ask("/match", TERMS, user) for user in free)}
            free = []
            for id, seen in list(games.items()):
                game = self.ask(f"/games/{id}") if seen["open_seats"] else seen
                if game["game_over"]:
                    # Its player now sits in an older game, which is decided in its turn.
                    assert game.get("moved_to"), game
                    self.moved += 1
                elif game["open_seats"]:
                    continue
                else:
                    free += self.decide(game)
                del games[id]
            if not free:
                time.sleep(0.2)

    def rating(self, user: str) -> float:
        (entry,) = self.ask("/me", user=user)["ratings"]
        assert entry["wins"] + entry["losses"] == self.played[user], entry
        return float(entry["rating"])


def ranks(values: Sequence[float]) -> list[float]:
    """Equal values share the mean of their ranks."""
    ordered = sorted(values)
    return [ordered.index(value) + (ordered.count(value) + 1) / 2 for value in values]


def main(seed: int = 1) -> None:
    with serving([build(), "--store=memory"]) as server:
        club = Club(server, seed)
        club.play()
        # A game counts within two seconds of its end.
        time.sleep(2)
        ratings = [club.rating(user) for user in club.strengths]
    short = sorted(games for games in club.played.values() if games < GAMES)
    print(f"{club.played.total() // 2:,} games, {club.moved:,} of them between two who both waited")
    print(f"{PLAYERS - len(short):,} players had {GAMES} games" + (f", and the others {short}" if short else ""))
    spearman = correlation(ranks(ratings), ranks(list(club.strengths.values())))
    print(f"Rank correlation of ratings with strengths: {spearman:.3f}. The target is at least 0.9")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
