"""Plays a seated game through the client that openapi-python-client made."""

import sys

from inarow_client import AuthenticatedClient, Client
from inarow_client.api.games import create_game, list_moves, make_move
from inarow_client.api.hosting import join
from inarow_client.api.judging import validate, winner
from inarow_client.api.users import create_guest, my_games, quick_match
from inarow_client.models import (
    Access,
    End,
    Game,
    GamePage,
    Guest,
    InvalidBoard,
    JoinRequest,
    Judgement,
    MatchRequest,
    Move,
    MovePage,
    MoveRequest,
    NewGame,
    Preset,
    Problem,
    ProblemCode,
    Reason,
    RuleFields,
    Seat,
    ValidateRequest,
    ValidBoard,
    WinnerRequest,
)

url = sys.argv[1]
anyone = Client(url)

game = create_game.sync(client=anyone, body=NewGame(rules=Preset.CONNECT_FOUR, access=Access.SEATS))
assert isinstance(game, Game) and isinstance(game.seat, Seat) and isinstance(game.invite, str)
joined = join.sync(game.id, client=anyone, body=JoinRequest(invite=game.invite))
assert isinstance(joined, Game) and isinstance(joined.seat, Seat)
players = [AuthenticatedClient(url, seat.token) for seat in (game.seat, joined.seat) if seat.token]

for ply, col in enumerate([3, 4, 3, 4, 3, 4, 3]):
    moved = make_move.sync(game.id, client=players[ply % 2], body=MoveRequest(col=col))
assert isinstance(moved, Game) and isinstance(moved.last_move, Move)
assert (moved.winner, moved.end, moved.last_move.row) == (1, End.LINE, 2)

late = make_move.sync(game.id, client=players[1], body=MoveRequest(col=0))
assert isinstance(late, Problem) and late.code == ProblemCode.GAME_OVER

# Each answer goes back to a route that takes the same thing.
page = list_moves.sync(game.id, client=anyone)
assert isinstance(page, MovePage)
rules = RuleFields.from_dict(game.rules.to_dict())
judged = winner.sync(client=anyone, body=WinnerRequest(rules=rules, moves=page.moves))
assert isinstance(judged, Judgement) and judged.result == "A"
reached = validate.sync(client=anyone, body=ValidateRequest(rules=rules, board=moved.board, witness=True))
assert isinstance(reached, ValidBoard) and reached.winner == 1

verdict = validate.sync(client=anyone, body=ValidateRequest(board=["XX.", "...", "..."]))
assert isinstance(verdict, InvalidBoard) and verdict.reason == Reason.WRONG_COUNT
guest = create_guest.sync(client=anyone)
assert isinstance(guest, Guest)
user = AuthenticatedClient(url, guest.token)
matched = quick_match.sync(client=user, body=MatchRequest(rules=Preset.RENJU, name="Py"))
mine = my_games.sync(client=user)
assert isinstance(matched, Game) and isinstance(mine, GamePage)
assert [(game.id, game.created_at) for game in mine.games] == [(matched.id, matched.created_at)]
print("The Python client played its game.")
