"""BoardGameGeek's plays XML, a page or several glued together."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple
from xml.parsers import expat

from games.formats.csv_text import decode
from games.formats.entries import MAX_GAMES, FileFault, Options, Reading, UnreadableFileError
from games.formats.plays import LONGEST_NAME, Seat, TrackedPlay, read_plays, whole
from games.formats.xml_text import PART_LENGTH, feed
from games.rules import Problem
from players.names import name_key

# A real play has some ten tags and thirty attributes.
MAX_TAGS = 20 * MAX_GAMES
MAX_ATTRIBUTES = 45 * MAX_GAMES
MAX_PLAYERS = 5 * MAX_GAMES
MAX_DEPTH = 100

Attributes = Mapping[str, str]

_FLAGS = {"incomplete": FileFault.INCOMPLETE, "nowinstats": FileFault.IGNORED}
_OF_A_PLAY = ("id", "date", "length", "location", "quantity", *_FLAGS)


def recognises(head: str) -> bool:
    return head.startswith("<") and bool(re.search(r"<plays\b|messagebox error", head))


def read(data: bytes, options: Options) -> Reading:
    pages = _Pages()
    try:
        feed(pages.parser, _as_one_document(data))
    except expat.ExpatError as error:
        raise UnreadableFileError(FileFault.CUT_OFF) from error
    if not pages.owner.get("username"):
        raise UnreadableFileError(FileFault.NOT_ONE_USERS_PLAYS)
    found = len({play.attributes.get("id") for play in pages.plays})
    total = whole(pages.owner.get("total"))
    remarks = []
    if found < total:
        counts = {"found": found, "total": total}
        remarks.append(Problem(FileFault.PAGES_MISSING, "file", values=counts))
    return read_plays((_tracked(play, pages.own_names) for play in pages.plays), options, remarks)


def _as_one_document(data: bytes) -> Iterator[bytes]:
    if data.count(b"<") > MAX_TAGS or data.count(b"=") > MAX_ATTRIBUTES:
        raise UnreadableFileError(FileFault.TOO_MANY_PARTS)
    text = decode(data)
    # Glued pages lose what stands before each, so the parser would never see it.
    if re.search("<!DOCTYPE", text, re.I):
        raise UnreadableFileError(FileFault.DOCTYPE)
    if not (first_page := re.search(r"<plays\b", text)):
        raise UnreadableFileError(FileFault.NOT_ONE_USERS_PLAYS)
    pages = re.sub(rb"<\?xml[^<>]*\?>", b"", text[first_page.start() :].encode())
    del text
    yield b"<pages>"
    for start in range(0, len(pages), PART_LENGTH):
        yield pages[start : start + PART_LENGTH]
    yield b"</pages>"


class _Player(NamedTuple):
    seat: Seat  # in which the owner is known by their account alone
    guest_name: str | None  # None for someone with an account


@dataclass(slots=True)
class _Play:
    attributes: Attributes
    bgg_game: str = ""
    title: str = ""
    players: list[_Player] = field(default_factory=list)
    comments: list[str] = field(default_factory=list)


class _Pages:
    """Keeps what is needed while the XML passes, since a tree of it takes ten times its size."""

    def __init__(self) -> None:
        self.owner: Attributes = {}
        self.own_names: set[str] = set()
        self.plays: list[_Play] = []
        self._account = ""
        self._player_count = 0
        self._open_tags: list[str] = []
        self.parser = expat.ParserCreate(intern=None)
        self.parser.buffer_text = True
        self.parser.StartElementHandler = self._start
        self.parser.EndElementHandler = self._end

    def _start(self, tag: str, attributes: Attributes) -> None:
        self._open_tags.append(tag)
        if len(self._open_tags) > MAX_DEPTH:
            raise UnreadableFileError(FileFault.CUT_OFF)
        match self._open_tags:
            case [_, "plays"] if not self.owner:
                self.owner = attributes
                self._account = name_key(attributes.get("username", "")[:LONGEST_NAME])
            case [_, "plays", "play"]:
                self._add_play(attributes)
            case [_, "plays", "play", "item"]:
                self.plays[-1].bgg_game = attributes.get("objectid", "")
                self.plays[-1].title = attributes.get("name", "")[:LONGEST_NAME]
            case [_, "plays", "play", "comments"]:
                self.parser.CharacterDataHandler = self.plays[-1].comments.append
            case [_, "plays", "play", "players", "player"]:
                self._add_player(attributes)

    def _end(self, tag: str) -> None:
        self._open_tags.pop()
        if tag == "comments":
            self.parser.CharacterDataHandler = None

    def _add_play(self, attributes: Attributes) -> None:
        self.plays.append(_Play({key: attributes[key] for key in _OF_A_PLAY if key in attributes}))
        if len(self.plays) > MAX_GAMES:
            raise UnreadableFileError(FileFault.TOO_MANY_GAMES, limit=MAX_GAMES)

    def _add_player(self, attributes: Attributes) -> None:
        self._player_count += 1
        if self._player_count > MAX_PLAYERS:
            raise UnreadableFileError(FileFault.TOO_MANY_PARTS)
        name = attributes.get("name", "")[:LONGEST_NAME]
        username = attributes.get("username", "")[:LONGEST_NAME]
        number = attributes.get("userid")
        has_owners_number = number == self.owner.get("userid") and whole(number) > 0
        is_owner = has_owners_number or (bool(username) and name_key(username) == self._account)
        if is_owner:
            self.own_names.add(name_key(name))
        has_won = attributes.get("win") == "1"
        seat = Seat((name or username).strip(), has_won, attributes.get("color", ""), is_owner)
        self.plays[-1].players.append(_Player(seat, None if username else name))


def _tracked(play: _Play, own_names: set[str]) -> TrackedPlay:
    said = play.attributes
    return TrackedPlay(
        keys=[f"bgg {key}"] if (key := said.get("id")) else [],
        bgg_game=play.bgg_game,
        title=play.title,
        date=said.get("date", ""),
        seats=_seats(play.players, own_names),
        minutes=whole(said.get("length")),
        place=said.get("location", ""),
        notes="".join(play.comments),
        quantity=_quantity(said.get("quantity", "")),
        excluded=next((fault for flag, fault in _FLAGS.items() if said.get(flag) == "1"), None),
    )


def _seats(players: list[_Player], own_names: set[str]) -> list[Seat]:
    """Where nobody has the owner's account, the owner is known by their name in other plays."""
    if len(players) != 2 or any(player.seat.is_owner for player in players):
        return [player.seat for player in players]
    return [
        seat._replace(is_owner=guest_name is not None and name_key(guest_name) in own_names)
        for seat, guest_name in players
    ]


def _quantity(text: str) -> int:
    is_huge = len(text) >= 10
    return whole(text) or (10**9 if is_huge else 1)
