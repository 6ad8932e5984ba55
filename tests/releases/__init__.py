"""What each release stored, which every later one must open. Never change a release's files."""

import gzip
from pathlib import Path

FOLDER = Path(__file__).parent
RELEASES = sorted(path.name for path in FOLDER.glob("[0-9]*"))


def unpacked(release, folder, site="site"):
    path = folder / f"{release}.sqlite3"
    path.write_bytes(gzip.decompress((FOLDER / release / f"{site}.sqlite3.gz").read_bytes()))
    return path
