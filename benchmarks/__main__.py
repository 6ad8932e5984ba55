"""Every benchmark, each in a process of its own.

python -m benchmarks
"""

import subprocess
import sys

from tests.server import ROOT

DATA = ROOT.parent / "shared" / "data"
TOURNAMENTS = DATA / "tournaments" / "games-1994-2011.csv"
INPUTS = {
    **dict.fromkeys(("pages", "weight", "importing", "saving", "jobs", "load", "faults", "crowd")),
    "large_files": None,
    "club": TOURNAMENTS,
    "ratings": TOURNAMENTS,
    "chance": DATA / "gravon" / "games.csv.gz",
    "findings": DATA / "gravon" / "games.csv.gz",
    "setups": DATA / "gravon" / "games.csv.gz",
    "tournaments": DATA,
    "records": DATA / "records" / "ucc2012",
}

failed = []
for name, path in INPUTS.items():
    print(f"\n## {name}\n", flush=True)
    if path and not path.exists():
        print(f"Left out, for want of {path}.")
    elif subprocess.call([sys.executable, "-m", f"benchmarks.{name}", *filter(None, [path])]):
        failed.append(name)
sys.exit(f"These did not finish: {', '.join(failed)}" if failed else 0)
