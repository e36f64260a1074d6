"""Prints requests with a server's answers, one case a line, for the packages to agree with.

    cases.py URL DATA

They are seeded random ones, and those of the public data if that folder exists.
"""

import base64
import http.client
import json
import random
import sys
from pathlib import Path
from urllib.parse import parse_qsl, urlencode, urlsplit

connection = http.client.HTTPConnection(urlsplit(sys.argv[1]).netloc, timeout=60)
DATA = Path(sys.argv[2])
dice = random.Random(26)

PRESETS = ["tic-tac-toe", "connect-four", "gomoku", "gomoku-standard", "renju", "caro", "connect6"]
ODD_RULES = [
    {"size": 7, "k": 5, "win": "renju"},
    {"size": 4, "k": 3, "misere": True},
    {"size": 5, "k": 4, "passes": True},
    {"rows": 4, "cols": 5, "k": 3, "players": 3, "gravity": True},
    {"size": 5, "k": 3, "turns": "free"},
    {"size": 4, "early_draw": True},
    {"size": 40, "k": 2},
    {"unbounded": True, "k": 3},
]
JUNK = [None, True, -1, 0, 1.5, 2**53 - 1, "", "x", "é\0", [], [[]], {}, {"k": 0}, [[1, 2, 3, 4]]]


def send(method, path, body=None):
    connection.request(method, path, body if body is None or isinstance(body, bytes) else json.dumps(body))
    answer = json.loads(connection.getresponse().read())
    if "code" in answer:
        # A refusal may have ended the connection.
        connection.close()
    return answer


def ask(route, request):
    print(json.dumps({"route": route, "request": request, "answer": send("POST", f"/{route}", request)}))


def ask_import(file, query):
    answer = send("POST", f"/import?{urlencode(query)}", file)
    print(json.dumps({"route": "import", "file": base64.b64encode(file).decode(), "request": query, "answer": answer}))


def repeatable(nodes):
    return {"seed": dice.randrange(2**53), "max_nodes": nodes, "time_ms": 10_000}


def state_of(path):
    game, listed = send("GET", path), send("GET", f"{path}/legal-moves")
    verdict = {key: game[key] for key in "status game_over winner end lines next draw_inevitable".split()}
    return {"verdict": verdict, "board": game["board"], "rules": game["rules"], "listed": listed}


def play(rules):
    """Prints a live game of careless calls, and gives its moves and its last state."""
    path = f"/games/{send('POST', '/games', {'rules': rules})['id']}"
    state, steps, moves = state_of(path), [], []
    is_free = state["rules"]["turns"] == "free"
    for _ in range(dice.randrange(60)):
        row, col = dice.choice(state["listed"].get("moves") or [[dice.randrange(-2, 3), dice.randrange(-2, 3)]])
        player = {"player": dice.randint(1, 2)} if is_free else {}
        calls = [
            ("play", "move", {"row": row, "col": col, **player}),
            ("play", "move", {"row": dice.randrange(-1, 5), "col": dice.randrange(-1, 5)}),
            ("drop", "move", {"col": col}),
            ("skip", "pass", {}),
            ("undo", "undo", {}),
        ]
        [(call, route, body)] = dice.choices(calls, [20, 2, 2, 1, 2])
        answer, state = send("POST", f"{path}/{route}", body), state_of(path)
        steps.append({"call": call, "arguments": list(body.values()), "refused": answer.get("code"), **state})
    for move in send("GET", f"{path}/moves")["moves"]:
        moves.append([move["row"], move["col"], *[move["player"]] * is_free] if "row" in move else "pass")
    print(json.dumps({"route": "game", "request": rules, "steps": steps, "moves": moves}))
    return moves, state


def random_cases():
    for rules in (PRESETS + ODD_RULES) * 6:
        moves, state = play(rules)
        board, size = state["board"] or [[0]], state["rules"]["rows"] or 1
        point = {"row": dice.randrange(size), "col": dice.randrange(size)}
        options = dice.choice([{}, {"all_moves": True}, {"variations": 3}, {"level": dice.randint(1, 5)}])
        for route, request in [
            ("winner", {"rules": rules, "moves": moves}),
            ("validate", {"rules": rules, "board": board, "witness": True}),
            ("validate", {"rules": rules, "board": dice.sample(board, len(board))}),
            ("winning-move", {"board": board, "k": dice.randint(1, 4), **point}),
            ("analyze", {"rules": rules, "moves": moves[:12], **repeatable(5000), **options}),
        ]:
            ask(route, request)
            # Without these three an analysis is not repeatable, so they are left as they are.
            field = dice.choice([*sorted(request.keys() - repeatable(1).keys()), "unknown"])
            ask(route, request | {field: dice.choice(JUNK)})
        if rules == "tic-tac-toe":
            ask("review", {"moves": moves})
    ask_import(b"\xef\xbb\xbf(;GM[4]SZ[9]RE[W+R];B[ee];W[dd])", {"rules": "renju"})
    ask_import(b"h8 j9\r\n", {"format": "text", "letters": "skip_i"})
    ask_import(dice.randbytes(100), {})


def rows(name):
    return map(json.loads, (DATA / f"{name}.jsonl").read_text("utf-8").splitlines())


def public_cases():
    for row in rows("tic-tac-toe-endings"):
        ask("validate", {"board": row["board"]})
    for row in rows("connect-four-8ply"):
        ask("validate", {"rules": "connect-four", "board": row["board"], "witness": True})
    for name in ["gomocup-freestyle", "gomocup-standard", "gomocup-renju", "gomocup-caro", "connect6"]:
        for row in rows(name):
            ask("winner", {"rules": row["rules"], "moves": row["moves"]})
    for row in [*rows("winning-moves"), *rows("renju-forbidden")]:
        ask("winning-move", row["request"])
    for row in rows("forced-wins"):
        ask("analyze", {"rules": row["rules"], "moves": row["moves"], **repeatable(5000)})
    for scores in sorted((DATA / "connect-four-scores").glob("L*.txt")):
        for line in scores.read_text().splitlines()[:40]:
            ask("analyze", {"rules": "connect-four", "moves": line.split()[0], **repeatable(100_000)})
    for row in rows("records/expected"):
        ask_import((DATA / "records" / row["file"]).read_bytes(), {"rules": row["rules"]})
    for row in [*rows("inputs"), *rows("more-records")]:
        path = urlsplit(row["path"])
        if path.path == "/import":
            file = (
                (DATA / row["file"]).read_bytes() if "file" in row else row["body"].encode(row.get("encoding", "utf8"))
            )
            query = {name: int(value) if name == "game" else value for name, value in parse_qsl(path.query)}
            ask_import(file, query)
        elif isinstance(row["body"], dict) and path.path in ["/validate", "/winner", "/winning-move"]:
            ask(path.path[1:], row["body"])


random_cases()
if DATA.is_dir():
    public_cases()
else:
    print("There is no public data, so the cases are only the random ones.", file=sys.stderr)
