import functools
import tomllib
from importlib import metadata
from pathlib import Path

_PROJECT = Path(__file__).parents[2] / "pyproject.toml"


@functools.cache
def version() -> str:
    """From pyproject.toml in a checkout, and otherwise as installed."""
    if _PROJECT.is_file():
        project = tomllib.loads(_PROJECT.read_text(encoding="utf-8")).get("project", {})
        if project.get("name") == "stratego-stats":
            return str(project["version"])
    return metadata.version("stratego-stats")
