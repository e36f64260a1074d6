"""What is particular to the package: odd arguments, threads, Ctrl-C and the guide."""

import copy
import os
import pickle
import random
import re
import signal
import subprocess
import sys
from pathlib import Path

import inarow
import numpy as np
import pytest

CYCLE = []
CYCLE.append(CYCLE)


@pytest.mark.parametrize(
    "value", [float("nan"), float("inf"), 1.5, 10**30, 10**400, True, object(), CYCLE, {(): 1}, "\ud800", 1j]
)
def test_no_argument_breaks_it(value):
    game = inarow.Game("connect-four", "44")
    for call in [
        lambda: inarow.Game(value),
        lambda: game.play(value, 3),
        lambda: game.drop(value),
        lambda: game.bot_move(value),
        lambda: game.bot_move(1, value),
        lambda: inarow.analyze(moves="b2", time_ms=value),
        lambda: inarow.analyze_many([value]),
        lambda: inarow.import_record(value),
    ]:
        with pytest.raises(inarow.Refusal):
            call()
    assert game.moves() == [(5, 3), (4, 3)]


def test_what_is_too_large_is_refused_before_it_is_written_out():
    for call in [
        lambda: inarow.validate(board=[[0] * 100_000] * 100_000),
        lambda: inarow.validate(board=np.broadcast_to(np.str_("." * 1000), (100_000, 100_000))),
        lambda: inarow.validate(board=np.broadcast_to(0, (10**6, 10**6))),
        lambda: inarow.validate(board=np.zeros((10**9, 0))),
        lambda: inarow.import_record(bytes(33 << 20)),
    ]:
        with pytest.raises(inarow.Refusal, match="too_large"):
            call()


def test_arrays_and_their_numbers_are_read():
    assert inarow.winner(board=np.array([[1, 1, 1], [-1, -1, 0], [0, 0, 0]], np.int8))["winner"] == 1
    assert inarow.Game("connect-four").drop(np.int64(3)) == (5, 3)


def test_an_interrupt_while_an_argument_is_read_is_no_refusal():
    class Interrupted(np.ndarray):
        def tolist(self):
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        inarow.winner(board=np.zeros((3, 3)).view(Interrupted))


def test_a_game_and_a_refusal_can_be_copied_and_pickled():
    game = inarow.Game({"preset": "renju", "passes": True}, "h8 pass i9")
    for same in [copy.copy(game), copy.deepcopy(game), pickle.loads(pickle.dumps(game, 0))]:
        assert (same.rules, same.moves()) == (game.rules, game.moves())
        same.undo()
    assert eval(repr(game), vars(inarow)).moves() == [(7, 7), "pass", (6, 8)]
    with pytest.raises(inarow.Refusal) as caught:
        inarow.analyze_many([{"moves": "b2"}, {"moves": "a1 a1"}, {"moves": set()}])
    refusal = pickle.loads(pickle.dumps(caught.value))
    assert (refusal.code, refusal.move_index) == ("cell_occupied", 1) and "number 1" in refusal.__notes__[0]


@pytest.mark.parametrize("rules", ["connect-four", "connect6", "renju"])
def test_legal_moves_are_those_of_a_new_game_however_seldom_they_are_asked_for(rules):
    game, dice = inarow.Game(rules), random.Random(1)
    for _ in range(500):
        for _ in range(dice.randrange(4)):
            fresh = game.copy().legal_moves()
            game.play(*dice.choice(fresh)) if fresh and (not game.moves() or dice.random() < 0.9) else game.undo()
        assert (listed := game.legal_moves()) == game.copy().legal_moves()
        listed.clear()


def test_no_point_is_taken_for_a_pass():
    points = [(-1, -1), (1 - 2**53, 1 - 2**53)]
    assert inarow.Game({"unbounded": True, "k": 3}, points).moves() == points


def test_progress_comes_to_a_callback_whose_exception_ends_the_search():
    heard = []
    answer = inarow.analyze(rules="renju", moves="h8 i9", variations=2, time_ms=300, on_progress=heard.append)
    assert len(heard[0]["variations"]) == 2 and heard[-1]["depth"] <= answer["depth"]
    with pytest.raises(ZeroDivisionError):
        inarow.analyze(rules="gomoku", moves="h8", time_ms=10**12, on_progress=lambda _: 1 / 0)


def test_a_bot_with_a_seed_repeats_itself():
    game = inarow.Game("gomoku", "h8 i9")
    assert game.bot_move(4, seed=5) == game.bot_move(4, seed=5) and game.bot_move(4) in game.legal_moves()
    assert len({game.bot_move(1, seed) for seed in range(6)}) > 1


@pytest.mark.parametrize("search", ["inarow.analyze(**endless)", "inarow.analyze_many([endless] * 500)"])
def test_other_threads_run_during_a_search_and_ctrl_c_stops_it(search):
    program = f"""
import inarow, signal, threading
signal.signal(signal.SIGINT, signal.default_int_handler)
signal.alarm(60)
endless = dict(rules="gomoku", moves="h8", time_ms=10**12)
threading.Timer(0.3, print, ["searching"]).start()
try:
    {search}
except KeyboardInterrupt:
    print(inarow.analyze(moves="b2")["value"])
"""
    with subprocess.Popen([sys.executable, "-uc", program], stdout=subprocess.PIPE) as child:
        assert child.stdout.readline() == b"searching\n"
        child.send_signal(signal.SIGINT)
        assert (child.stdout.read(), child.wait()) == (b"draw\n", 0)


def test_each_example_in_the_guide_prints_what_it_says(capsys):
    guide = Path(os.environ["INAROW_ROOT"], "docs/guides/python.md").read_text()
    examples = re.findall(r"```python\n(.*?)```", guide, re.DOTALL)
    assert len(examples) >= 3
    for example in examples:
        exec(example, {})
        assert capsys.readouterr().out == "".join(re.findall(r"print\(.*  # (.*\n)", example))
