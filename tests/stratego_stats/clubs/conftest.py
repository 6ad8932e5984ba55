import datetime

import pytest

from games.services import add_games
from players.access import player_in
from tests.records import record
from tests.together import DAY


@pytest.fixture
def season(owner, club):
    def played(first, second, result, date=DAY):
        return record(result, player=first, opponent=second, me=False, date=date)

    games = [played("Ada", "Ben", "win")] * 3 + [
        played("=Kid", "Ada", "win"),
        played("Ben", "=Kid", "draw"),
    ]
    games.append(played("Ben", "Ada", "win", datetime.date(2023, 12, 31)))
    add_games(me=player_in(owner, club.log), records={str(n): game for n, game in enumerate(games)})
