"""Seated games to put load on, whose players have seat tokens or JWTs."""

import json
import time
from collections.abc import Mapping
from functools import cache
from pathlib import Path

import jwt
from cryptography.hazmat.primitives.asymmetric import rsa

from .load import Load
from .server import Server

GAMES = 1000
KEY = rsa.generate_private_key(public_exponent=65537, key_size=2048)


def sign_in_flags(folder: Path) -> list[str]:
    public = jwt.algorithms.RSAAlgorithm.to_jwk(KEY.public_key(), as_dict=True)
    (file := folder / "keys.json").write_text(json.dumps({"keys": [{**public, "kid": "key"}]}))
    return [f"--jwt-keys={file}", "--jwt-issuer=us", "--jwt-audience=app"]


@cache
def token_of(user: int) -> str:
    """RS256, and about 900 bytes long, as providers' tokens are."""
    claims = {"sub": f"{user:028}", "iss": "us", "aud": "app", "exp": time.time() + 86_400, "profile": "x" * 270}
    return str(jwt.encode(claims, KEY, "RS256", {"kid": "key"}))


def seat_players(server: Server, game: Mapping[str, object], signed_in: bool) -> Load:
    lines = []
    for number in range(GAMES):
        host, guest = (token_of(2 * number + seat) if signed_in else "" for seat in (0, 1))
        made = server.post("/games", {**game, "access": "seats"}, host)
        joined = server.post(f"/games/{made['id']}/join", {"invite": made["invite"]}, guest)
        lines.append(f"{made['id']} {host or made['seat']['token']} {guest or joined['seat']['token']}")
    (file := server.folder / "ids").write_text("\n".join(lines))
    return Load(server, "large", file)
