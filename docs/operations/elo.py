"""Keeps Elo ratings from inarow's webhooks. `GET /` lists them.

pip install standardwebhooks
INAROW_WEBHOOK_SECRET=whsec_... python3 elo.py PORT
"""

import json
import os
import sqlite3
import sys
from http.server import BaseHTTPRequestHandler, HTTPServer
from typing import Any

from standardwebhooks import Webhook, WebhookVerificationError

FIRST_RATING, K = 1500.0, 32

webhook = Webhook(os.environ["INAROW_WEBHOOK_SECRET"])
database = sqlite3.connect("ratings.db")
database.execute("CREATE TABLE IF NOT EXISTS ratings (user TEXT PRIMARY KEY, rating REAL)")
database.execute("CREATE TABLE IF NOT EXISTS seen (id TEXT PRIMARY KEY)")


def rating(user: str) -> float:
    row = database.execute("SELECT rating FROM ratings WHERE user = ?", [user]).fetchone()
    return float(row[0]) if row else FIRST_RATING


def rate(game: dict[str, Any]) -> None:
    users = [player["user"] for player in game["players"]]
    # Anyone can start a game from a position of their own, so those do not count.
    if game["status"] == "aborted" or game["setup"] or len(users) != 2 or None in users:
        return
    first, second = map(rating, users)
    points = {1: 1, 2: 0, None: 0.5}[game["winner"]]
    gain = K * (points - 1 / (1 + 10 ** ((second - first) / 400)))
    database.executemany("REPLACE INTO ratings VALUES (?, ?)", [(users[0], first + gain), (users[1], second - gain)])


class Handler(BaseHTTPRequestHandler):
    def do_POST(self) -> None:
        body = self.rfile.read(int(self.headers["content-length"]))
        try:
            event = webhook.verify(body, dict(self.headers))
        except WebhookVerificationError:
            return self.answer(401)
        # A webhook may come twice, so its id is stored in the same transaction as the ratings.
        with database:
            is_new = database.execute("INSERT OR IGNORE INTO seen VALUES (?)", [self.headers["webhook-id"]]).rowcount
            if is_new and event["type"] == "game.ended":
                rate(event["data"])
        self.answer(204)

    def do_GET(self) -> None:
        self.answer(200, json.dumps(dict(database.execute("SELECT user, rating FROM ratings"))))

    def answer(self, status: int, body: str = "") -> None:
        self.send_response(status)
        self.send_header("Connection", "close")
        self.end_headers()
        self.wfile.write(body.encode())


server = HTTPServer(("127.0.0.1", int(sys.argv[1])), Handler)
print(f"listening on http://127.0.0.1:{server.server_port}", flush=True)
server.serve_forever()
