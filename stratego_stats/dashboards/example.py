"""A generated family, for someone who has no games yet. It never touches the database."""

import datetime
import functools
from typing import Any

from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from games.demo import FAMILY, demo_games
from games.rules import GameRecord
from games.rules.packing import pack_events, pack_losses
from players.faces import COLOURS, Faces
from players.models import Player
from stratego_stats.dashboards import pages
from stratego_stats.dashboards.everyone import Everyone
from stratego_stats.dashboards.figures.history import History
from stratego_stats.dashboards.figures.rows import GameRow, SideRow
from stratego_stats.dashboards.figures.ruleset_ratings import LiveRatings
from stratego_stats.dashboards.home import home
from stratego_stats.dashboards.panels.milestones import Shelf
from stratego_stats.dashboards.selection import Selection

GAMES = 100
PLAYER = "Robin"
_KEYS = {name: key for key, name in enumerate([PLAYER, *FAMILY], 1)}
_FAMILY_PART = pages.Part("family", _("Family"), "home", lambda selection: {})


def home_page() -> str:
    return _drawn("dashboards/parts/family.html", timezone.localdate(), get_language())


def all_parts() -> str:
    return _drawn("dashboards/switch.html", timezone.localdate(), get_language())


@functools.lru_cache(8)
def _drawn(template: str, today: datetime.date, language: str) -> str:
    return render_to_string(template, _context(today))


def _context(today: datetime.date) -> dict[str, Any]:
    games = list(demo_games(GAMES, me=PLAYER, today=today, with_boards=False))
    history = History([_row(number, game) for number, game in enumerate(games, 1)])
    faces = Faces(_player(name, key) for name, key in _KEYS.items())
    me = _KEYS[PLAYER]
    selection = Selection(
        player=me,
        names={key: name for name, key in _KEYS.items()},
        plays=history.plays_of(me),
        today=today,
        rating=history.ratings.rating(me),
        by_ruleset=LiveRatings(history),
        faces=faces,
        career=history.plays_of(me),
    )
    figures = pages.panels_of(selection, _FAMILY_PART, *pages.PARTS)
    figures["shelf"] = Shelf(selection)
    return figures | home(Everyone(history.rows, faces, reader=me), games[-1])


def _player(name: str, key: int) -> Player:
    emblem = FAMILY[name].emblem if name in FAMILY else ""
    return Player(pk=key, name=name, face_colour=COLOURS[key - 1], face_emblem=emblem)


def _row(number: int, game: GameRecord) -> GameRow:
    sides = tuple(
        SideRow(
            player=_KEYS[side.name],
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
