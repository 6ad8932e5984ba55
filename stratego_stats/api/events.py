"""A club's tournaments, to read."""

import datetime
from typing import Any
from uuid import UUID

from django.db.models import F
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext_noop
from ninja import Field, Query, Router, Schema

from games.rules import HouseRule, Result
from players.access import SignedInRequest
from players.links import on_site
from stratego_stats.api import schemas
from stratego_stats.api.clubs import member_of
from stratego_stats.api.errors import or_refusal
from stratego_stats.api.ignored_keys import reports_ignored_keys
from stratego_stats.tournaments.engine.history import System
from stratego_stats.tournaments.state import EventState, Seating, read_event, read_events

router = Router()


class EventPoints(Schema):
    win: int
    draw: int
    loss: int


class EventOut(Schema):
    id: UUID
    url: str
    name: str
    first_day: datetime.date | None
    last_day: datetime.date | None
    ruleset: str
    house_rules: list[HouseRule]
    system: System
    points: EventPoints
    players: int
    rounds_paired: int
    rounds_expected: int
    is_finished: bool
    winners: list[str] = Field(description=gettext_noop("Empty until it is finished."))


class EventPage(schemas.Reply):
    count: int
    items: list[EventOut]


class EventStanding(Schema):
    rank: int = Field(description=gettext_noop("Shared by players whom nothing separates."))
    player: str
    score: float
    median: float
    buchholz: float


class EventTable(Schema):
    table: int | None
    red: str
    blue: str | None = Field(description=gettext_noop("Null for a bye."))
    result: Result | None = Field(
        description=gettext_noop("Red’s. Null for a bye, and while they play.")
    )
    game: UUID | None


class EventRound(Schema):
    number: int
    tables: list[EventTable]


class EventInFull(EventOut):
    standings: list[EventStanding]
    rounds: list[EventRound]


@router.get(
    "/clubs/{club_id}/events",
    response=or_refusal({200: EventPage}),
    description=gettext_noop("The tournaments of one of your clubs, the latest first."),
)
@reports_ignored_keys(schemas.Paging)
def list_events(request: SignedInRequest, club_id: UUID, paging: Query[schemas.Paging]) -> Any:
    events = member_of(request, club_id).log.events
    latest_first = events.order_by(F("first_day").desc(nulls_last=True), "-pk")
    page = list(latest_first[paging.offset : paging.offset + paging.limit])
    return {"count": events.count(), "items": [_summary(state) for state in read_events(page)]}


@router.get(
    "/clubs/{club_id}/events/{event_id}",
    response=or_refusal({200: EventInFull}),
    description=gettext_noop("One tournament, with its standings and its rounds."),
)
def get_event(request: SignedInRequest, club_id: UUID, event_id: UUID) -> Any:
    state = read_event(get_object_or_404(member_of(request, club_id).log.events, uuid=event_id))
    return {
        **_summary(state),
        "standings": [
            {
                "rank": row.rank,
                "player": state.players[row.player].name,
                "score": row.score,
                "median": row.median,
                "buchholz": row.buchholz,
            }
            for row in state.standings
        ],
        "rounds": [
            {"number": paired.number, "tables": list(map(_table, state.seatings_in(paired.number)))}
            for paired in state.rounds
        ],
    }


def _summary(state: EventState) -> dict[str, Any]:
    event = state.event
    return {
        "id": event.uuid,
        "url": on_site(event.get_absolute_url()),
        "name": event.name,
        "first_day": event.first_day,
        "last_day": event.last_day,
        "ruleset": event.ruleset,
        "house_rules": event.house_rules.split(),
        "system": event.system,
        "points": event.points._asdict(),
        "players": len(state.entrants),
        "rounds_paired": len(state.rounds),
        "rounds_expected": state.expected_rounds,
        "is_finished": state.is_finished,
        "winners": [state.players[key].name for key in state.winners],
    }


def _table(seating: Seating) -> dict[str, Any]:
    return {
        "table": seating.pairing.table,
        "red": seating.red.name,
        "blue": seating.blue.name if seating.blue else None,
        "result": seating.outcome.result if seating.outcome else None,
        "game": seating.outcome.game if seating.outcome else None,
    }
