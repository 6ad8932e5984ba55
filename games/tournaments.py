"""All that the lower layers ask of tournaments, which they may not import.

The setting `TOURNAMENTS` names the class that answers.
"""

import datetime
from collections.abc import Callable, Collection, Generator
from typing import TYPE_CHECKING, Literal, NamedTuple, Protocol, TypedDict
from uuid import UUID

from django.conf import settings
from django.db.models import QuerySet
from django.utils.module_loading import import_string

from games.formats.event_json import EventRecord
from games.models import Game, GameQuerySet, Import
from games.rules import GameRecord
from jobs.models import Job
from jobs.work import Steps
from players.models import Log, Player

if TYPE_CHECKING:
    from games.importing.planning import Proposal

MOST_LISTED = 100

EventStatus = Literal["new", "completed", "there", "none"]  # "none" is for games that make no event


class EventSummary(TypedDict):
    name: str
    days: str
    status: EventStatus
    facts: list[str]
    notes: list[str]  # what is left out of its table, or why it has none
    url: str  # empty as long as the club does not have it


class EventsReport(TypedDict):
    """As an import's preview and its outcome keep it."""

    new: int
    completed: int
    count: int
    rows: list[EventSummary]


class Saved(NamedTuple):
    game: Game
    message: str = ""
    warning: str = ""  # in its place, if the game did not go where the user expects it


class AtTable(NamedTuple):
    """Either how to save the game at its table, or what to ask before saving it apart from that."""

    save: Callable[[], Saved] | None = None
    question: str = ""


class EventWon(NamedTuple):
    name: str
    url: str
    date: datetime.date | None  # of the winner's last game in it
    last_game: UUID  # the key that its copies have in common


class Tournaments(Protocol):
    """Only a club's log has any. A report is None where the files name no event."""

    def find_table(self, me: Player, record: GameRecord, source_key: str) -> AtTable | None:
        """The table that a new game of two players in the club's ordinary form may belong to."""

    def won_by(self, players: QuerySet[Player]) -> list[EventWon]:
        """For the winner's milestone."""

    def merge_obstacle(self, *, gone: Player, kept: Player) -> str:
        """A sentence on why these two cannot be one player, or else nothing."""

    def merge_entrants(self, *, gone: Player, kept: Player) -> None:
        """In the transaction of the merge, before the rows of `gone` are given to `kept`."""

    def preview_import(self, me: Player, proposal: "Proposal") -> EventsReport | None:
        """What `import_events` would do."""

    def clear_replaced(self, import_: Import, proposal: "Proposal") -> list[int]:
        """In the transaction that replaces earlier imports. Returns the events that lose tables."""

    def import_events(
        self, import_: Import, me: Player, proposal: "Proposal", cleared: Collection[int], job: Job
    ) -> Generator[None, None, EventsReport | None]:
        """The job's steps, once the games count. `cleared` is what `clear_replaced` gave."""

    def undo_import(self, import_: Import, job: Job) -> Steps:
        """The job's steps, after the games have stopped counting and before they are deleted."""

    def without_dead_links(self, log: Log, report: EventsReport) -> EventsReport:
        """A stored report may name events that have been deleted since."""

    def export_events(self, log: Log, games: GameQuerySet) -> list[EventRecord]:
        """The events for an export of these games. Of a selection, those that it has whole."""


def tournaments() -> Tournaments:
    kind: type[Tournaments] = import_string(settings.TOURNAMENTS)
    return kind()


def count_changed(report: EventsReport | None) -> int:
    return report["new"] + report["completed"] if report else 0


def events_made_by(import_: Import) -> EventsReport | None:
    report = (import_.outcome or {}).get("events")
    return tournaments().without_dead_links(import_.log, report) if report else None
