"""BG Stats backups and shared .bgsplay files, once parsed as JSON."""

from collections.abc import Iterator, Mapping
from typing import Any

from games.formats.entries import FileFault, Options, Reading
from games.formats.plays import LONGEST_NAME, Seat, TrackedPlay, read_plays, whole
from games.rules import Problem

Item = Mapping[str, Any]


def recognises(document: Item) -> bool:
    return all(isinstance(document.get(key), list) for key in ("plays", "games", "players"))


def read(document: Item, options: Options) -> Reading:
    is_sent_by_someone = "about" in document and not options.is_me_said
    remarks = [Problem(FileFault.OWNER_IS_THE_SENDER, "file")] if is_sent_by_someone else []
    return read_plays(_plays(document), options, remarks)


def _items(parent: Item, key: str) -> list[Item]:
    items = parent.get(key)
    return [item for item in items if isinstance(item, dict)] if isinstance(items, list) else []


def _text(item: Item, key: str, longest: int | None = LONGEST_NAME) -> str:
    """Cut short, since every play may refer to one long name."""
    value = item.get(key)
    return str(value)[:longest].strip() if isinstance(value, str | int) else ""


def _flag(item: Item, key: str) -> bool:
    """Other programs write a flag as a number or as text."""
    value = item.get(key)
    if isinstance(value, str):
        return value.strip().lower() not in ("", "0", "false", "no")
    return bool(value)


def _by_id(document: Item, key: str) -> dict[str, Item]:
    return {_text(item, "id"): item for item in _items(document, key)}


def _plays(document: Item) -> Iterator[TrackedPlay]:
    games = _by_id(document, "games")
    players = _by_id(document, "players")
    places = _by_id(document, "locations")
    about_user = document.get("userInfo")
    owner = _text(about_user, "meRefId") if isinstance(about_user, dict) else ""
    for play in _items(document, "plays"):
        game = games.get(_text(play, "gameRefId"), {})
        scores = _items(play, "playerScores")
        teams = {_text(score, "team") for score in scores}
        are_partners = _flag(play, "usesTeams") and len(teams) == 1 and teams != {""}
        excluded = None
        if _flag(play, "ignored"):
            excluded = FileFault.IGNORED
        elif are_partners:
            excluded = FileFault.NOT_TWO_PLAYERS
        on_bgg = whole(play.get("bggId"))
        keys = [f"bgg {on_bgg}"] if on_bgg else []
        keys += [f"bgstats {uuid.lower()}"] if (uuid := _text(play, "uuid")) else []
        yield TrackedPlay(
            keys=keys,
            bgg_game=_text(game, "bggId"),
            title=_text(game, "name"),
            date=_text(play, "playDate"),
            seats=[_seat(score, players, owner) for score in scores],
            minutes=whole(play.get("durationMin")),
            place=_text(places.get(_text(play, "locationRefId"), {}), "name"),
            notes=_text(play, "comments", longest=None),
            excluded=excluded,
        )


def _seat(score: Item, players: Mapping[str, Item], owner: str) -> Seat:
    key = _text(score, "playerRefId")
    player = players.get(key, {})
    name = "" if _flag(player, "isAnonymous") else _text(player, "name")
    return Seat(name, _flag(score, "winner"), _text(score, "role"), bool(player) and key == owner)
