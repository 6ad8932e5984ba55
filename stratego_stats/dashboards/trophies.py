"""The tournaments that a player has won, which their games alone do not show."""

from functools import cached_property

from games.tournaments import EventWon, tournaments
from players.models import Player
from stratego_stats.dashboards.figures.milestones.rules import Trophy


class Trophies:
    """As one reader may see them, in the log of which `reader` is a player."""

    def __init__(self, reader: Player) -> None:
        self._reader = reader

    def of(self, player: Player) -> list[Trophy]:
        """Those won in this club. In the reader's own log, their own from all their clubs."""
        log = self._reader.log
        if log.is_club:
            won = tournaments().won_by(Player.objects.filter(pk=player.pk))
        else:
            won = self.from_other_logs if player == self._reader else []
        if not won:
            return []
        games = log.games.counted().filter(common_key__in=[event.last_game for event in won])
        keys = dict(games.values_list("common_key", "pk"))
        return [Trophy(one.name, one.url, one.date, keys.get(one.last_game, 0)) for one in won]

    @cached_property
    def from_other_logs(self) -> list[EventWon]:
        """This log's version does not cover them, so they belong in a page's cache key."""
        if self._reader.log.is_club:
            return []
        user = self._reader.user_id
        return tournaments().won_by(Player.objects.filter(user=user, log__memberships__user=user))
