"""A frozen link keeps the games as they were, not the figures, so that later code can draw them.

This module alone defines what is stored, and it names every key. Links live for good, so a
version's form never changes: to store something else, write a new version and keep a reader for
each older one in `_READERS`.

Version 1 has a list for each column of the games. Places and strikes are left empty.
Version 2 adds the columns `edition`, `army` and `opponent_army`. An army is null if it is the
ruleset's, as every army in version 1 is. Version 3 fills in the strikes, packed and in hexadecimal,
and adds the column `ruleset_rating` and the keys `ruleset_ratings` and `leaves_out_handicaps`.
Places stay empty, as no shared figure uses them.
"""

import datetime
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, TypedDict

from games.rules import RULESETS, Army
from games.rules.packing import pack_army, unpack_army
from stratego_stats.dashboards.figures.plays import OtherPlayer, Play
from stratego_stats.dashboards.figures.ratings import Rating
from stratego_stats.dashboards.figures.ruleset_ratings import FrozenRatings, RulesetRating
from stratego_stats.dashboards.figures.tally import tally
from stratego_stats.dashboards.selection import Selection

VERSION = 3
Snapshot = dict[str, Any]


class Summary(TypedDict):
    """What the list of links needs of a snapshot, which may be too large to load for that."""

    player: int
    player_name: str
    opponent: int | None
    opponent_name: str | None
    wins: int
    losses: int


def freeze(selection: Selection) -> Snapshot:
    plays = selection.plays
    players = {selection.player, selection.opponent, *(pk for play in plays for pk in play.others)}
    return {
        "version": VERSION,
        "plays": _columns(plays) | {"ruleset_rating": list(map(selection.by_ruleset.after, plays))},
        "names": [[pk, name] for pk, name in selection.names.items() if pk in players],
        "today": selection.today.isoformat(),
        "player": selection.player,
        "opponent": selection.opponent,
        "ratings": [_stored_rating(selection.rating), _stored_rating(selection.opponent_rating)],
        "ruleset_ratings": [
            _stored_ruleset_ratings(selection.ruleset_ratings),
            _stored_ruleset_ratings(selection.opponent_ruleset_ratings),
        ],
        "leaves_out_handicaps": selection.leaves_out_handicaps,
        "unknown": dict(selection.unknown),
        "forecast": selection.forecast,
    }


def summarise(selection: Selection) -> Summary:
    record = tally(selection.plays)
    return Summary(
        player=selection.player,
        player_name=selection.name,
        opponent=selection.opponent,
        opponent_name=selection.names[selection.opponent] if selection.opponent else None,
        wins=record.wins,
        losses=record.losses,
    )


def thaw(snapshot: Snapshot) -> Selection:
    return _READERS[snapshot["version"]](snapshot)


def _columns(plays: Sequence[Play]) -> dict[str, list[Any]]:
    return {
        "game": [play.game for play in plays],
        "date": [play.date.isoformat() if play.date else None for play in plays],
        "ruleset": [play.ruleset for play in plays],
        "house_rules": [play.house_rules for play in plays],
        "ending": [play.ending for play in plays],
        "moves": [play.moves for play in plays],
        "minutes": [play.minutes for play in plays],
        "place": [""] * len(plays),
        "strikes": [play.strikes.hex() for play in plays],
        "win_condition": [play.win_condition for play in plays],
        "player": [play.player for play in plays],
        "result": [play.result for play in plays],
        "colour": [play.colour for play in plays],
        "lost": [_stored_losses(play.lost) for play in plays],
        "opponent": [play.opponent for play in plays],
        "captured": [_stored_losses(play.captured) for play in plays],
        "seat": [play.seat for play in plays],
        "rating": [play.rating for play in plays],
        "opponent_rating": [play.opponent_rating for play in plays],
        "rating_change": [play.rating_change for play in plays],
        "party": [[[other.player, other.result] for other in play.party] for play in plays],
        "edition": [play.edition for play in plays],
        "army": [_stored_army(play.army, play.ruleset) for play in plays],
        "opponent_army": [_stored_army(play.opponent_army, play.ruleset) for play in plays],
    }


def _stored_army(army: Army | None, ruleset: str) -> str | None:
    return None if army is RULESETS[ruleset].army else _stored_losses(pack_army(army))


def _stored_losses(packed: bytes | None) -> str | None:
    return None if packed is None else packed.hex()


def _stored_rating(rating: Rating | None) -> list[int] | None:
    return None if rating is None else [rating.points, rating.deviation]


def _stored_ruleset_ratings(ratings: Sequence[RulesetRating]) -> list[list[object]]:
    return [[ruleset, rating.points, rating.deviation] for ruleset, rating in ratings]


def _read_with_ruleset_ratings(snapshot: Snapshot) -> Selection:
    columns = snapshot["plays"]
    players = (snapshot["player"], snapshot["opponent"])
    by_player = {
        player: [
            RulesetRating(key, Rating(points=points, deviation=deviation))
            for key, points, deviation in stored
        ]
        for player, stored in zip(players, snapshot["ruleset_ratings"], strict=True)
    }
    by_game = dict(zip(columns["game"], columns["ruleset_rating"], strict=True))
    return replace(
        _read_columns(snapshot),
        by_ruleset=FrozenRatings(by_player, by_game),
        leaves_out_handicaps=snapshot["leaves_out_handicaps"],
    )


def _read_columns(snapshot: Snapshot) -> Selection:
    columns = snapshot["plays"]
    rows = (dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True))
    rating, opponent_rating = snapshot["ratings"]
    return Selection(
        player=snapshot["player"],
        names=dict(snapshot["names"]),
        plays=[_read_play(row) for row in rows],
        today=datetime.date.fromisoformat(snapshot["today"]),
        rating=_read_rating(rating),
        opponent=snapshot["opponent"],
        opponent_rating=_read_rating(opponent_rating),
        unknown=snapshot["unknown"],
        forecast=snapshot["forecast"],
    )


def _read_play(row: dict[str, Any]) -> Play:
    return Play(
        game=row["game"],
        date=datetime.date.fromisoformat(row["date"]) if row["date"] else None,
        ruleset=row["ruleset"],
        house_rules=row["house_rules"],
        ending=row["ending"],
        moves=row["moves"],
        minutes=row["minutes"],
        place="",
        strikes=bytes.fromhex(row.get("strikes", "")),
        win_condition=row["win_condition"],
        player=row["player"],
        result=row["result"],
        colour=row["colour"],
        lost=_read_losses(row["lost"]),
        army=_read_army(row.get("army"), row["ruleset"]),
        opponent=row["opponent"],
        captured=_read_losses(row["captured"]),
        opponent_army=_read_army(row.get("opponent_army"), row["ruleset"]),
        edition=row.get("edition", ""),
        seat=row.get("seat", 0),
        rating=row.get("rating"),
        opponent_rating=row.get("opponent_rating"),
        rating_change=row.get("rating_change"),
        party=[OtherPlayer(player=pk, result=result) for pk, result in row.get("party", [])] or (),
    )


def _read_army(stored: str | None, ruleset: str) -> Army | None:
    return RULESETS[ruleset].army if stored is None else unpack_army(bytes.fromhex(stored))


def _read_losses(stored: str | None) -> bytes | None:
    return None if stored is None else bytes.fromhex(stored)


def _read_rating(stored: list[int] | None) -> Rating | None:
    if stored is None:
        return None
    points, deviation = stored
    return Rating(points=points, deviation=deviation)


_READERS = {1: _read_columns, 2: _read_columns, 3: _read_with_ruleset_ratings}
