"""The game form, as it opens from a tournament's table."""

import datetime
from typing import Any

from django.http import QueryDict
from django.utils import timezone
from django.utils.translation import gettext as _

from games.forms.game import GameForm
from games.rules import RULESETS, Ending, GameRecord, Result
from games.tournaments import AtTable
from games.wording.headlines import headline
from players.models import Player
from stratego_stats.tournaments.logged_games import at_table
from stratego_stats.tournaments.models import Event
from stratego_stats.tournaments.services.results import bare_record
from stratego_stats.tournaments.state import Seating


class TableForm(GameForm):
    """What the pairing says is in the page for its scripts, but is never read back from there."""

    page = "tournaments/table_form.html"

    def __init__(
        self,
        data: QueryDict | None,
        *,
        me: Player,
        tournament: Event,
        seating: Seating,
        first: Player,
    ) -> None:
        """`first` is the player from whose side the form tells the game."""
        self.tournament = tournament
        self.seating = seating
        self._first = first
        bare = self._from_first(bare_record(tournament, seating, Result.DRAW, Ending.UNKNOWN))
        self.sides = bare.sides
        given = _given(bare, me)
        super().__init__(None if data is None else _with(data, given), me=me)
        self.initial.update(given, date=bare.date)
        if first != me:
            self._name_the_winners()
        if outcome := seating.outcome:
            result = outcome.result if first == seating.red else outcome.result.opposite
            self.initial.update(result=result, ending=outcome.ending)

    @property
    def can_be_tracked(self) -> bool:
        return RULESETS[self.tournament.ruleset].has_pieces

    @property
    def other_day(self) -> datetime.date | None:
        """The day of an event that is typed in afterwards."""
        day: datetime.date = self.initial["date"]
        return None if day == timezone.localdate() else day

    @property
    def result_so_far(self) -> str:
        outcome = self.seating.outcome
        if outcome is None:
            return ""
        return headline(bare_record(self.tournament, self.seating, outcome.result, outcome.ending))

    def _name_the_winners(self) -> None:
        """Without a script, an organiser would have to guess who "I won" is about."""
        won, lost = (_("%(name)s won") % {"name": side.name} for side in self.sides)
        choices = [(Result.WIN, won), (Result.DRAW, _("Draw")), (Result.LOSS, lost)]
        self.fields["result"].choices = choices  # type: ignore[attr-defined]

    def _from_first(self, record: GameRecord) -> GameRecord:
        return record if self._first == self.seating.red else record.swapped()

    def _find_table(self) -> AtTable:
        return at_table(self.me, self.seating.pairing, self.record, self.source_key)


class FormerTableForm(GameForm):
    """For what was typed or tracked at a table that is gone. It can be saved as any other game."""

    page = TableForm.page

    def __init__(self, data: QueryDict | None, *, me: Player, tournament: Event | None) -> None:
        super().__init__(data, me=me, initial={"date": timezone.localdate()})
        self.tournament = tournament

    def _details(self) -> dict[str, Any]:
        return super()._details() | {"event": "", "round": None}

    def _find_table(self) -> AtTable:
        return AtTable(
            question=_(
                "These two no longer have this table. The game can be saved, but it will not "
                "count in the tournament."
            )
        )


def _given(bare: GameRecord, me: Player) -> dict[str, Any]:
    first, second = bare.sides
    return {
        "player": "" if first.name == me.name else first.name,
        "opponent": second.name,
        "colour": first.colour or "",
        "ruleset": bare.ruleset,
        "house_rules": sorted(bare.house_rules),
        "event": bare.event,
        "round": bare.round,
    }


def _with(data: QueryDict, given: dict[str, Any]) -> QueryDict:
    data = data.copy()
    for name, value in given.items():
        data.setlist(name, [str(one) for one in value] if isinstance(value, list) else [str(value)])
    return data
