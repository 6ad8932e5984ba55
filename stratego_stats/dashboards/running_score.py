"""How two players stood against each other just after one of their games."""

import datetime
from bisect import bisect_right
from dataclasses import dataclass

from django.utils.translation import gettext as _

from games.models import Game
from players.faces import Face
from stratego_stats.dashboards.figures.history import History, tallies_against
from stratego_stats.dashboards.figures.rows import order_of_play
from stratego_stats.dashboards.figures.tally import NO_GAMES, Tally


@dataclass(frozen=True)
class RunningScore:
    first: Face
    second: Face
    tally: Tally  # of the first
    result: str  # of the first, in this game

    @property
    def news(self) -> str:
        lead = self.tally.wins - self.tally.losses
        gained = {"win": 1, "draw": 0, "loss": -1}[self.result]
        winner = self.first if gained > 0 else self.second
        leader = self.first if lead > 0 else self.second
        if lead == 0:
            return _("%(name)s draws level") % {"name": winner.name} if gained else _("All square")
        if lead == gained:
            return _("%(name)s takes the lead") % {"name": leader.name}
        if lead * gained < 0:
            return _("%(name)s is catching up") % {"name": winner.name}
        return _("%(name)s stays in the lead") % {"name": leader.name}


def tally_after(game: Game, history: History, player: int, opponent: int) -> Tally:
    """Later games are left out, so that a game's page and link tell nothing of them."""
    place = (game.date or datetime.date.min, game.pk)
    until_then = history.rows[: bisect_right(history.rows, place, key=order_of_play)]
    games_of_two = (row for row in until_then if not row.win_condition)
    return tallies_against(player, games_of_two).get(opponent, NO_GAMES)
