"""A user's code, which is only type-checked."""

from typing import assert_type

import inarow
from inarow.pettingzoo import env

game = inarow.Game({"preset": "gomoku", "size": 20}, "h8 i9")
game.play(*game.legal_moves()[0])
assert_type(game.winner, int | None)
assert_type(inarow.analyze(rules=game.rules, moves=game.moves(), time_ms=100)["score"], float)
assert_type(inarow.analyze_many([{"moves": "b2"}], threads=2)[0]["nodes"], int)
imported = inarow.import_record(b"", rules="renju")
assert_type(inarow.winner(rules=imported["rules"], moves=imported["moves"])["result"], str)
validity = inarow.validate(board=["XO.", "...", "..."])
assert_type(validity["status"] if validity["valid"] is True else validity["reason"], str)
environment = env("connect-four")
environment.step(environment.action_of(environment.game.bot_move(3)))

# With --strict, each of these fails if it is no error.
inarow.analyze(moves=[], depth=3)  # type: ignore[call-arg]
game.drop("3")  # type: ignore[arg-type]
