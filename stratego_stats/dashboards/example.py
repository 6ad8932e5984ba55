"""A dashboard of generated games, for someone who has none yet. It never touches the database."""

import datetime
import functools

from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.translation import get_language

from games.demo import demo_games
from games.rules import GameRecord
from games.rules.packing import pack_events, pack_losses
from stratego_stats.dashboards import pages
from stratego_stats.dashboards.figures.history import History
from stratego_stats.dashboards.figures.rows import GameRow, SideRow
from stratego_stats.dashboards.selection import Selection

GAMES = 120
PLAYER = "Robin"


def summary() -> str:
    return _drawn(timezone.localdate(), get_language())["summary"]


def overview() -> str:
    return _drawn(timezone.localdate(), get_language())["overview"]


@functools.lru_cache(8)
def _drawn(today: datetime.date, language: str) -> dict[str, str]:
    keys = {PLAYER: 1}
    games = demo_games(GAMES, me=PLAYER, today=today, with_boards=False)
    history = History([_row(number, game, keys) for number, game in enumerate(games, 1)])
    names = {key: name for name, key in keys.items()}
    selection = Selection(1, names, history.plays_of(1), today, history.ratings.rating(1))
    context = pages.dashboard(selection)
    return {
        part: render_to_string(f"dashboards/{part}.html", context)
        for part in ("summary", "overview")
    }


def _row(number: int, game: GameRecord, keys: dict[str, int]) -> GameRow:
    sides = tuple(
        SideRow(
            player=keys.setdefault(side.name, len(keys) + 1),
            result=side.result,
            colour=side.colour or "",
            lost=pack_losses(side.lost),
            army=game.army_of(side),
        )
        for side in game.sides
    )
    return GameRow(
        game=number,
        date=game.date,
        ruleset=game.ruleset,
        house_rules=" ".join(game.house_rules),
        ending=game.ending,
        moves=game.moves,
        minutes=game.minutes,
        place=game.place,
        strikes=pack_events(game.strikes),
        win_condition=game.win_condition or "",
        sides=sides,
    )
