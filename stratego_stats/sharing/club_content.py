"""What the reader of a link to a club's season or tournament may know."""

from dataclasses import dataclass
from typing import Self

from django.utils.translation import gettext as _

from stratego_stats.clubs.seasons import Season, SeasonRow, standings
from stratego_stats.sharing import titles
from stratego_stats.sharing.models import Share
from stratego_stats.sharing.services import season_of
from stratego_stats.tournaments.season import SeasonEvent, events_in


class ShownNames:
    """If the link hides names, all but its maker get a number, in the order of asking."""

    def __init__(self, share: Share) -> None:
        self._share = share
        self._numbers: dict[int, int] = {}

    def of(self, player: int, name: str) -> str:
        if self._share.show_names or player == self._share.player_id:
            return name
        number = self._numbers.setdefault(player, len(self._numbers) + 1)
        return _("Player %(number)d") % {"number": number}


@dataclass(frozen=True)
class SharedSeason:
    club: str
    season: Season
    rows: list[SeasonRow]
    events: list[SeasonEvent]

    @classmethod
    def of(cls, share: Share) -> Self:
        season = season_of(share)
        names = ShownNames(share)
        rows = [row._replace(name=names.of(row.player, row.name)) for row in standings(season)]
        events = events_in(season, lambda player: names.of(player.pk, player.name))
        return cls(share.log.name, season, rows, [event._replace(url="") for event in events])

    @property
    def title(self) -> str:
        return titles.season_title(self.club, self.season.name)

    @property
    def scope(self) -> list[str]:
        return titles.ladder_scope(len(self.rows), [])

    @property
    def description(self) -> str:
        return " · ".join([*self.scope, *(f"{row.place}. {row.name}" for row in self.rows[:3])])
