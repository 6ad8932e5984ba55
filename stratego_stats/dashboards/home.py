"""What the home page shows: who leads, what just happened, and how everyone stands."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any, NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.rules import GameRecord, SideRecord
from games.wording.headlines import headline
from players.faces import Face
from stratego_stats.dashboards.everyone import Everyone, short
from stratego_stats.dashboards.figures.rows import GameRow
from stratego_stats.dashboards.figures.standings import Standing, leaders
from stratego_stats.dashboards.figures.tally import Tally
from stratego_stats.dashboards.news import news
from stratego_stats.dashboards.panels import tables

RIVALRIES_SHOWN = 4
LINES_SHOWN = 6
GRID_PLAYERS = 5  # as many as fit across a phone
FEWEST_FOR_A_GRID = 3  # for two it would repeat the running score


class Seat(NamedTuple):
    side: SideRecord
    face: Face
    url: str


class Rivalry(NamedTuple):
    player: Face
    opponent: Face
    tally: Tally
    url: str

    @property
    def bar(self) -> int:
        """The player's part of it, in hundredths."""
        return round(100 * self.tally.score)


def home(everyone: Everyone, last_game: GameRecord, game_url: str = "") -> dict[str, Any]:
    """`last_game` is the last of the rows, of which there is at least one."""
    in_front = leaders(everyone.table)
    own_pairs = _own_pairs(everyone)
    pairs = own_pairs or _latest_pairs(everyone, reversed(everyone.rows))
    shown = _top_and_reader(everyone)
    return {
        "faces": everyone.faces,
        "who_leads": _who_leads(everyone, in_front),
        "leaders": tables.lines(everyone, in_front[:2]),
        "last_game": last_game,
        "game_url": game_url,
        "headline": _headline(last_game),
        "seats": _seats(everyone, last_game),
        "news": news(everyone),
        "reader_plays": bool(own_pairs),
        "rivalries": [_rivalry(everyone, *pair) for pair in pairs],
        "lines": tables.lines(everyone, shown),
        "players_not_shown": len(everyone.table) - len(shown),
        "grid": _grid(everyone),
    }


def _who_leads(everyone: Everyone, in_front: list[Standing]) -> str:
    if not in_front:
        return _("Nobody leads yet")
    if len(in_front) > 2:
        text = ngettext(
            "%(count)d player shares the lead", "%(count)d players share the lead", len(in_front)
        )
        return text % {"count": len(in_front)}
    others = [short(leader.name) for leader in in_front if leader.player != everyone.reader]
    if not others:
        return _("You lead")
    if len(in_front) == 1:
        return _("%(name)s leads") % {"name": others[0]}
    if len(others) == 1:
        return _("You and %(name)s lead") % {"name": others[0]}
    return _("%(first)s and %(second)s lead") % {"first": others[0], "second": others[1]}


def _headline(game: GameRecord) -> str:
    sides = tuple(replace(side, name=short(side.name)) for side in game.sides)
    return headline(replace(game, sides=sides))


def _seats(everyone: Everyone, game: GameRecord) -> list[Seat]:
    """The winner first, as in the sentence under them."""
    sides = sorted(game.sides, key=lambda side: side.result != "win")
    return [
        Seat(side, everyone.faces.named(side.name), everyone.links.to("figures", player=side.name))
        for side in sides
    ]


def _own_pairs(everyone: Everyone) -> list[tuple[int, int]]:
    reader = everyone.reader
    own_games = (
        row
        for row in reversed(everyone.rows)
        if row.sides[0].player == reader or row.sides[1].player == reader
    )
    return _latest_pairs(everyone, own_games)


def _latest_pairs(everyone: Everyone, newest_first: Iterable[GameRow]) -> list[tuple[int, int]]:
    """Who played each other last. The reader stands on the left."""
    pairs: list[tuple[int, int]] = []
    for row in newest_first:
        first = row.sides[0].player
        second = row.sides[1].player
        if row.win_condition or (first, second) in pairs or (second, first) in pairs:
            continue
        if everyone.archived.isdisjoint((first, second)):
            pairs.append((second, first) if second == everyone.reader else (first, second))
        if len(pairs) == RIVALRIES_SHOWN:
            break
    return pairs


def _rivalry(everyone: Everyone, player: int, opponent: int) -> Rivalry:
    return Rivalry(
        player=everyone.face(player),
        opponent=everyone.face(opponent),
        tally=everyone.head_to_heads.tally(player, opponent),
        url=everyone.versus(player, opponent),
    )


def _top_and_reader(everyone: Everyone) -> list[Standing]:
    further_down = everyone.table[LINES_SHOWN:]
    own = [standing for standing in further_down if standing.player == everyone.reader]
    return everyone.table[:LINES_SHOWN] + own


def _grid(everyone: Everyone) -> tables.Grid | None:
    players = [standing.player for standing in everyone.table[:GRID_PLAYERS]]
    if len(players) < FEWEST_FOR_A_GRID:
        return None
    grid = tables.grid(everyone, players)
    have_met = any(cell.tally and cell.tally.games for row in grid.rows for cell in row.cells)
    return grid if have_met else None
