"""Stores each finished game that inarow reports, in `games.db`.

pip install standardwebhooks
INAROW_WEBHOOK_SECRET=whsec_... python3 receiver.py PORT
"""

import json
import os
import sqlite3
import sys
from http.server import BaseHTTPRequestHandler, HTTPServer

from standardwebhooks import Webhook, WebhookVerificationError

webhook = Webhook(os.environ["INAROW_WEBHOOK_SECRET"])
database = sqlite3.connect("games.db", isolation_level=None)
database.execute("CREATE TABLE IF NOT EXISTS games (webhook_id TEXT PRIMARY KEY, game TEXT)")


class Handler(BaseHTTPRequestHandler):
    def do_POST(self) -> None:
        try:
            event = webhook.verify(self.rfile.read(int(self.headers["content-length"])), dict(self.headers))
        except WebhookVerificationError:
            return self.send_error(401)
        if event["type"] == "game.ended":
            # A webhook may come twice, under the same id.
            row = self.headers["webhook-id"], json.dumps(event["data"])
            database.execute("INSERT OR IGNORE INTO games VALUES (?, ?)", row)
        self.send_response(204)
        self.send_header("Connection", "close")
        self.end_headers()


server = HTTPServer(("127.0.0.1", int(sys.argv[1])), Handler)
print(f"listening on http://127.0.0.1:{server.server_port}", flush=True)
server.serve_forever()
