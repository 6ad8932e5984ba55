"""What imports and exports ask of a club's tournaments, which `games` may not import."""

from typing import TYPE_CHECKING, Literal, Protocol, TypedDict

from django.conf import settings
from django.utils.module_loading import import_string

from games.formats.event_json import EventRecord
from games.models import GameQuerySet, Import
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


class EventsInFiles(Protocol):
    """For a club's log only. A report is None where the files name no event."""

    def foresee(self, me: Player, proposal: "Proposal") -> EventsReport | None:
        """What `add` would do."""

    def add(self, import_: Import, me: Player, proposal: "Proposal") -> EventsReport | None:
        """In the transaction in which the import's games have started to count."""

    def take_back(self, import_: Import) -> None:
        """In the transaction in which they are about to stop counting."""

    def records(self, log: Log, games: GameQuerySet) -> list[EventRecord]:
        """The events for an export of these games. Of a selection, those that it has whole."""


def events_in_files() -> EventsInFiles:
    events: EventsInFiles = import_string(settings.EVENTS_IN_FILES)()
    return events


def count_changed(report: EventsReport | None) -> int:
    return report["new"] + report["completed"] if report else 0
