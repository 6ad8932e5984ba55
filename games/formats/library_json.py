"""A user's saved set-ups and their notes on players, as the JSON export has them."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from games.rules import RULESETS, Rules, Setup
from games.rules.validation import army_problems
from players.names import MAX_NAME_LENGTH, one_line

MAX_SETUP_NAME_LENGTH = 60
MAX_SETUP_NOTES_LENGTH = 2_000
_MOST_ITEMS = 5_000
_LONGEST_NOTE = 20_000  # one that merging players has joined from several


class NamedSetup(NamedTuple):
    name: str
    setup: Setup
    notes: str = ""
    earlier: Sequence[Setup] = ()  # what it was before each edit


class NoteOnPlayer(NamedTuple):
    player: str
    text: str


class Library(NamedTuple):
    setups: Sequence[NamedSetup] = ()
    player_notes: Sequence[NoteOnPlayer] = ()


def library_as_json(library: Library) -> dict[str, Any]:
    return {
        "setups": [
            {
                "name": named.name,
                "setup": str(named.setup),
                "notes": named.notes,
                "earlier": [str(setup) for setup in named.earlier],
            }
            for named in library.setups
        ],
        "player_notes": [note._asdict() for note in library.player_notes],
    }


def library_from_json(document: Mapping[str, Any]) -> tuple[Library, list[str]]:
    """With the paths of what is left out, since it is not in shape or is impossible."""
    unread = []

    def read_each(key: str, read: Any) -> list[Any]:
        items = document.get(key) or []
        if not isinstance(items, list) or len(items) > _MOST_ITEMS:
            unread.append(key)
            return []
        found = []
        for index, item in enumerate(items):
            try:
                found.append(read(item))
            except (AttributeError, KeyError, TypeError, ValueError):
                unread.append(f"{key}.{index}")
        return found

    library = Library(read_each("setups", _named_setup), read_each("player_notes", _note))
    return library, unread


def _named_setup(item: Any) -> NamedSetup:
    return NamedSetup(
        name=_text(one_line(item["name"]), MAX_SETUP_NAME_LENGTH),
        setup=_whole_setup(item["setup"]),
        notes=_text(item["notes"], MAX_SETUP_NOTES_LENGTH) if item.get("notes") else "",
        earlier=[_whole_setup(text) for text in item.get("earlier") or []],
    )


def _whole_setup(text: str) -> Setup:
    setup = Setup.parse(text)
    if not setup.is_complete or any(army_problems(setup.pieces(), Rules(RULESETS["classic"]))):
        raise ValueError(text)
    return setup


def _note(item: Any) -> NoteOnPlayer:
    player = _text(one_line(item["player"]), MAX_NAME_LENGTH)
    return NoteOnPlayer(player, _text(item["text"], _LONGEST_NOTE))


def _text(text: str, longest: int) -> str:
    if not text.strip() or len(text) > longest:
        raise ValueError(text)
    return text
