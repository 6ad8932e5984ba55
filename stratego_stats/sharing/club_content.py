"""What the reader of a link to a club's season or tournament may know."""

from dataclasses import dataclass
from typing import Self

from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from players.faces import Face
from stratego_stats.clubs.seasons import Season, SeasonRow, standings
from stratego_stats.sharing import titles
from stratego_stats.sharing.models import Share
from stratego_stats.sharing.services import season_of
from stratego_stats.tournaments.display import EventDisplay, display_event
from stratego_stats.tournaments.models import Event
from stratego_stats.tournaments.season import SeasonEvent, events_in
from stratego_stats.tournaments.state import read_event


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
        return [titles.players_text(len(self.rows))]

    @property
    def description(self) -> str:
        return " · ".join([*self.scope, *(f"{row.place}. {row.name}" for row in self.rows[:3])])


@dataclass(frozen=True)
class SharedEvent:
    club: str
    display: EventDisplay

    @classmethod
    def of(cls, share: Share, event: Event) -> Self:
        state = read_event(event)
        names = ShownNames(share)
        # In order of entry, so that "Player 3" is the same person in every round.
        faces = {
            entrant.player_id: Face.of_name(names.of(entrant.player_id, entrant.player.name))
            for entrant in sorted(state.entrants, key=lambda entrant: entrant.pk)
        }
        return cls(share.log.name, display_event(state, lambda player: faces[player.pk]))

    @property
    def title(self) -> str:
        return self.display.name

    @property
    def scope(self) -> list[str]:
        display = self.display
        occasion = titles.event_scope(self.club, display.first_day)
        return [*occasion, titles.players_text(len(display.rows))]

    @property
    def progress(self) -> str:
        return render_to_string("tournaments/progress.html", {"display": self.display}).strip()

    @property
    def description(self) -> str:
        leaders = self.display.rows[:3] if self.display.has_results else ()
        places = (f"{row.rank}. {row.player.name}" for row in leaders)
        return " · ".join([*self.scope, self.progress, *places])
