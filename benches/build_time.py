"""The CPU time of a cold `cargo build --release`, against that of an earlier commit.

python benches/build_time.py COMMIT

Each build is left in `target/cold`, with cargo's report on its timings.
"""

import resource
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from support.server import ROOT


def cpu_seconds_to_build(source: Path, name: str) -> float:
    target = ROOT / "target" / "cold" / name
    shutil.rmtree(target, ignore_errors=True)
    subprocess.run(["cargo", "fetch", "--quiet", "--locked"], cwd=source, check=True)
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    build = ["cargo", "build", "--quiet", "--locked", "--release", "--timings", f"--target-dir={target}"]
    subprocess.run(build, cwd=source, check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def main() -> None:
    commit = sys.argv[1]
    ours = cpu_seconds_to_build(ROOT, "present")
    with tempfile.TemporaryDirectory() as folder:
        files = subprocess.check_output(["git", "archive", commit], cwd=ROOT)
        subprocess.run(["tar", "--extract"], input=files, cwd=folder, check=True)
        earlier = cpu_seconds_to_build(Path(folder), "earlier")
    print(f"{ours:.0f} s against {earlier:.0f} s at {commit}: {ours / earlier:.2f}×")


if __name__ == "__main__":
    main()
