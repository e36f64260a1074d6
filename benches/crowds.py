"""Sets a crowd on the server, and fails if other players pay for it. With no name, all run in turn.

python benches/crowds.py openings      one client has bots open Swap2 games, while people play on short clocks
python benches/crowds.py bots          200 games against level 5
python benches/crowds.py share         one caller has 100 games against level 5, and another has one
python benches/crowds.py quick         level 3 under costly rules, beside level 3 under cheap ones
python benches/crowds.py queue         2,000 users join one queue, while others ask for other queues
scripts/with-postgres python benches/crowds.py deadlines      5,000 deadlines fall in one second
"""

import os
import random
import resource
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime
from threading import Event

from support.crowd import BEHIND_PROXY, Caller, Tally, crowd, new_guest, own_address, playing, tally_for
from support.server import Server, build, serving

ADMIN_KEY = "a key for this trial"
DEADLINES = 5000
LONG_MS = 600_000


def gomoku(level: int) -> dict[str, object]:
    return {"rules": "gomoku", "bot": {"level": level}}


def openings() -> None:
    swap2 = {"rules": "gomoku", "access": "seats", "opening": "swap2", "bot": {"player": 1, "level": 5}}

    def create(caller: Caller, stop: Event) -> None:
        while not stop.is_set():
            if not caller.ask("/games", swap2):
                stop.wait(0.05)

    with serving([build(), BEHIND_PROXY]) as server, crowd(server, 32, create, one_client=True) as creates:
        people = tally_for(12, server, 10, playing(server, {**gomoku(4), "clock": {"initial_ms": 8000}}, every=0.5))
    print(f"Swap2 creates: {creates}\nTen people's moves: {people}")
    assert not people.refused()


def bots() -> None:
    with serving([build(), BEHIND_PROXY]) as server:
        moves = tally_for(15, server, 200, playing(server, gomoku(5), every=3))
    print(f"Moves in 200 games: {moves}")
    assert not moves.refused() and moves.millis(99) < 3000


def share() -> None:
    with serving([build(), BEHIND_PROXY]) as server:
        # Early in a game no reply is forced, so each takes the bot's whole time.
        habit = playing(server, gomoku(5), stones=4)
        idle = tally_for(3, server, 1, habit)
        with crowd(server, 100, habit, one_client=True) as greedy:
            time.sleep(1)
            busy = tally_for(8, server, 1, habit)
    print(f"One game alone: {idle}\nBeside another caller's 100: {busy}\nThose 100: {greedy}")
    assert not busy.refused() and busy.millis(100) < 2.2 * idle.millis(100)


def quick() -> None:
    costly = {"rules": {"preset": "connect6", "win": "exact"}, "bot": {"level": 3}}
    with serving([build(), BEHIND_PROXY]) as server:
        habit = playing(server, gomoku(3), every=0.1)
        idle = tally_for(3, server, 4, habit)
        with crowd(server, 32, playing(server, costly), one_client=True) as greedy:
            time.sleep(1)
            busy = tally_for(8, server, 4, habit)
    print(f"Gomoku alone: {idle}\nBeside exact Connect6: {busy}\nExact Connect6: {greedy}")
    # The bounds are loose because every core is busy, so even a quick reply waits for the scheduler.
    assert not busy.refused() and busy.millis(50) < 20 * idle.millis(50) and busy.millis(99) < 100 * idle.millis(50)


def queue() -> None:
    def ask_elsewhere(caller: Caller, stop: Event) -> None:
        while not stop.wait(0.02):
            # Each time limit has a queue of its own.
            caller.ask("/match", {"first_move_ms": LONG_MS + random.randrange(1, 10**6)}, new_guest())

    with serving([build(), BEHIND_PROXY]) as server:
        idle, joins = tally_for(3, server, 8, ask_elsewhere), Tally()
        users = [Caller(server, own_address(1000 + number), joins) for number in range(2000)]
        with crowd(server, 8, ask_elsewhere) as busy:
            for user in users:
                user.send("/match", {"rules": "gomoku", "first_move_ms": LONG_MS}, new_guest())
            for user in users:
                user.receive()
    print(f"Other queues alone: {idle}\nBeside 2,000 joins, which took {joins.millis(100) / 1000:.1f} s: {busy}")
    # A caller who is held up asks nothing more, so the few long waits would not show in a percentile.
    assert not joins.refused() and not busy.refused() and busy.millis(100) < 100 * idle.millis(50)


def psql(url: str, statement: str) -> str:
    return subprocess.check_output(["psql", "-qAt", url, "-c", statement], text=True).strip()


def start_games_due(server: Server, due: float, numbers: range) -> list[float]:
    """Gives the deadlines that the server set."""
    caller, times = Caller(server, own_address(1000), Tally()), []
    for number in numbers:
        users = [{"user": f"absent-{number}-{seat}"} for seat in (1, 2)]
        body = {"access": "seats", "users": users, "first_move_ms": int((due - time.time()) * 1000)}
        game = caller.ask("/games", body, {"X-Admin-Key": ADMIN_KEY})
        assert game, f"the games were not all started in time: {caller.tally}"
        times.append(datetime.fromisoformat(game["deadline"]).timestamp())
    return times


def deadlines() -> None:
    def play(caller: Caller, stop: Event) -> None:
        while not stop.wait(0.1):
            host = new_guest()
            if game := caller.ask("/games", {"access": "seats"}, host):
                path = f"/games/{game['id']}"
                if caller.ask(f"{path}/join", {"invite": game["invite"]}, new_guest()):
                    caller.ask(f"{path}/move", {"row": 0, "col": 0}, host)
                caller.ask(path)

    admin, name = os.environ["INAROW_TEST_POSTGRES"], f"deadlines_{os.getpid()}"
    psql(admin, f"CREATE DATABASE {name}")
    store = f"{admin.rpartition('/')[0]}/{name}"
    with serving([build(), BEHIND_PROXY, f"--store={store}", f"--admin-key={ADMIN_KEY}"]) as server:
        due = time.time() + 9
        with ThreadPoolExecutor(32) as pool:
            parts = [pool.submit(start_games_due, server, due, range(first, DEADLINES, 32)) for first in range(32)]
        times = [each for part in parts for each in part.result()]
        assert max(times) - min(times) < 1 and time.time() < due, "the deadlines do not fall in one coming second"
        time.sleep(max(0, due - 0.5 - time.time()))
        with crowd(server, 20, play) as others:
            # The database is asked, since a request for a game would itself end it.
            unfinished = "SELECT count(DISTINCT game) FROM inarow_seats WHERE user_id LIKE 'absent-%' AND NOT is_over"
            while (left := int(psql(store, unfinished))) and time.time() < due + 60:
                time.sleep(0.5)
            late = time.time() - max(times)
    print(f"{DEADLINES - left:,} of {DEADLINES:,} games had ended {late:.1f} s after the last deadline")
    print(f"Other players meanwhile: {others}")
    assert not left and not others.refused()


if __name__ == "__main__":
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    trials = {trial.__name__: trial for trial in (openings, bots, share, quick, queue, deadlines)}
    for name in sys.argv[1:] or trials:
        trials[name]()
