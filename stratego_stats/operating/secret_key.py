import secrets
import tempfile
from pathlib import Path


def secret_key_in(folder: Path) -> str:
    """The site's key, made on the first start and readable by its owner alone."""
    path = folder / "secret_key"
    if not path.exists():
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        write_secret_key(folder, secrets.token_urlsafe(50))
    return path.read_text().strip()


def write_secret_key(folder: Path, key: str) -> None:
    with tempfile.NamedTemporaryFile("w", dir=folder, delete=False) as draft:
        draft.write(key)
    # Written aside and moved, so that a start that is cut short leaves no half key.
    Path(draft.name).replace(folder / "secret_key")
