import random

import inarow
import pytest
from inarow.pettingzoo import env
from pettingzoo.test import api_test, seed_test

PRESETS = ["tic-tac-toe", "connect-four", "gomoku", "gomoku-standard", "renju", "caro", "connect6"]
ODD_RULES = [
    {"size": 4, "k": 3, "misere": True},
    {"size": 5, "k": 4, "passes": True},
    {"size": 6, "k": 5, "win": "renju"},
    {"rows": 4, "cols": 5, "k": 3, "players": 3, "gravity": True},
]


# PettingZoo warns of observations with a mask, and of empty boards, in all games but its own.
@pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo")
@pytest.mark.parametrize("rules", PRESETS + ODD_RULES)
def test_pettingzoo_accepts_it(rules):
    api_test(env(rules), num_cycles=500)
    seed_test(lambda: env(rules))


@pytest.mark.parametrize("rules", PRESETS + ODD_RULES)
def test_each_agent_sees_the_board_from_its_side_and_is_paid_by_the_verdict(rules):
    environment, dice = env(rules), random.Random(1)
    for _ in range(5):
        environment.reset()
        rewards = {}
        for agent in environment.agent_iter():
            observation, rewards[agent], is_over, _, _ = environment.last()
            game, seat = environment.game, environment.possible_agents.index(agent)
            players = game.rules["players"]
            for plane in range(players):
                player = (seat + plane) % players + 1
                stones = [[cell == player for cell in row] for row in game.board()]
                assert observation["observation"][:, :, plane].tolist() == stones
            allowed = observation["action_mask"].nonzero()[0].tolist()
            assert set(map(environment.action_of, game.legal_moves())) <= set(allowed)
            environment.step(None if is_over else dice.choice(allowed))
        winner = inarow.winner(rules=rules, moves=game.moves())["winner"]
        assert rewards == {f"player_{n}": (1 if n + 1 == winner else -1) if winner else 0 for n in range(players)}


def test_an_illegal_action_changes_nothing():
    environment = env("tic-tac-toe", render_mode="ansi")
    environment.step(4)
    for action, code in [(4, "cell_occupied"), (9, "out_of_bounds"), (-1, "out_of_bounds")]:
        with pytest.raises(inarow.Refusal, match=code):
            environment.step(action)
    assert (environment.agent_selection, environment.render()) == ("player_1", ". . .\n. X .\n. . .")


def test_only_a_move_of_the_game_has_an_action():
    assert env({"size": 3, "passes": True}).action_of("pass") == 9
    assert env("connect-four").action_of(inarow.analyze(rules="connect-four", moves=[])["best"]) == 3
    for move in ["pass", (3, 0)]:
        with pytest.raises(ValueError, match="no move"):
            env("tic-tac-toe").action_of(move)
