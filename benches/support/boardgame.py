"""boardgame.io, with its games in memory."""

import subprocess
from contextlib import AbstractContextManager

from .load import ON_SERVER_CORE
from .server import ROOT, Server, serving

FOLDER = ROOT / "benches" / "boardgame"


def server() -> AbstractContextManager[Server]:
    subprocess.run(["npm", "install", "--silent", "--no-package-lock"], cwd=FOLDER, check=True)
    # Outside production it checks each state, which takes time.
    return serving([*ON_SERVER_CORE, "env", "NODE_ENV=production", "node", FOLDER / "server.cjs"])
