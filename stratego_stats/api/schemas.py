"""The shapes of the API, for its OpenAPI description. docs/formats.md explains a game's."""

import datetime
from typing import Annotated, Any, Literal
from uuid import UUID

from django.utils.translation import gettext_noop
from ninja import Field, Schema

from games.rules import RULESETS, Colour, Ending, HouseRule, Rank, Result, WinCondition


class Reply(Schema):
    ignored_keys: list[str] = Field(
        [],
        exclude_if=lambda keys: not keys,
        description=gettext_noop(
            "Keys of the request that mean nothing here, such as sides.0.color. Absent if none."
        ),
    )


class Side(Schema):
    name: str | None = Field(
        None, description=gettext_noop("Not needed for the side that is `me`.")
    )
    me: bool = False
    colour: Colour | None = None
    result: Result
    lost: dict[Rank, int] | None = Field(None, description=gettext_noop("Null is not recorded."))
    flags_taken: int | None = Field(
        None, description=gettext_noop("In a card game of three or more.")
    )
    army: dict[Rank, Annotated[int, Field(ge=0)]] | None = Field(
        None, description=gettext_noop("All that the side began with. Null is the ruleset’s army.")
    )
    setup: str | None = Field(
        None,
        description=gettext_noop(
            "Four rows of ten letters joined by `/`, as its owner sees them, the front row first. "
            "`M98765432SBF` are the pieces, `.` is empty and `?` unknown."
        ),
    )


class GameIn(Schema):
    sides: list[Side] = Field(max_length=20)
    date: datetime.date | None = None
    ruleset: str = Field("classic", description=", ".join(RULESETS))
    edition: str | None = Field(
        None, description=gettext_noop("Its name, with the ruleset `other`.")
    )
    house_rules: list[HouseRule] = []
    ending: Ending = Ending.UNKNOWN
    moves: int | None = None
    minutes: int | None = None
    place: str | None = None
    event: str | None = Field(None, description=gettext_noop("The name of its tournament."))
    round: int | None = None
    notes: str | None = None
    strikes: list[dict[str, Any]] | None = None
    board: dict[str, Any] | None = None
    win_condition: WinCondition | None = None
    flags_agreed: int | None = None
    version: int | None = Field(
        None, description=gettext_noop("On PUT: refuse if the game is no longer at it.")
    )


class GameOut(Reply, GameIn):
    id: UUID


class GamePage(Reply):
    count: int
    items: list[GameOut]


class Filters(Schema):
    """As on the site's own pages. They are checked there, so that both mean the same."""

    player: str | None = None
    opponent: str | None = None
    period: str | None = None
    since: str | None = None
    until: str | None = None
    year: str | None = None
    ruleset: str | None = None
    colour: str | None = None
    ending: str | None = None
    event: str | None = None
    round: str | None = None
    handicap: str | None = Field(
        None,
        description=gettext_noop(
            "`without` leaves out games at a handicap, also from the ratings."
        ),
    )


class Paging(Schema):
    limit: int = Field(100, ge=1, le=500)
    offset: int = Field(0, ge=0, le=10**9)


class Verdict(Reply):
    warnings: list[str]


class Stats(Reply):
    games: int
    wins: int
    draws: int
    losses: int
    win_rate: float | None
    score: float | None
    best_streak: int
    rating: int | None
    ruleset_ratings: dict[str, int] = Field(
        description=gettext_noop("Empty unless the log has enough games of more than one ruleset.")
    )
    captured: dict[Rank, int]
    lost: dict[Rank, int]


class PlayerOut(Schema):
    name: str
    me: bool
    has_account: bool
    archived: bool


class ClubOut(Schema):
    id: UUID
    name: str
    is_family: bool
    is_admin: bool


class RowNote(Schema):
    where: str
    text: str


class RowNotes(Schema):
    count: int
    rows: list[RowNote] = Field(description=gettext_noop("At most the first hundred."))


class ImportQuestion(Schema):
    field: str
    text: str
    options: dict[str, str]


class ImportPreview(Schema):
    new: int
    already_there: int
    replaceable: int = Field(
        description=gettext_noop("The games of an earlier import that `replace` would remove.")
    )
    questions: list[ImportQuestion]
    unreadable: RowNotes
    refused: RowNotes
    skipped: RowNotes
    warnings: RowNotes
    remarks: RowNotes


class ImportedEvent(Schema):
    name: str
    status: Literal["new", "completed", "there", "none"]
    notes: list[str]


class ImportOut(Reply):
    id: UUID
    url: str
    state: Literal["working", "question", "ready", "failed", "done", "undone", "replaced"]
    problem: str | None
    added: int | None
    preview: ImportPreview | None
    events: list[ImportedEvent] = Field(description=gettext_noop("At most the first hundred."))


class ImportAnswers(Schema):
    answers: dict[str, str] = Field(
        description=gettext_noop("For each question’s `field`, one of its `options`.")
    )


class ImportChoices(Schema):
    replace: bool = False


class SetupOut(Schema):
    id: UUID
    name: str
    setup: str
    notes: str


class ShareIn(Schema):
    kind: Literal["game", "stats", "event", "season"]
    game: UUID | None = None
    event: UUID | None = None
    club: UUID | None = Field(None, description=gettext_noop("Whose season to share."))
    season: int | None = Field(
        None, description=gettext_noop("The year in which it began. The latest, if left out.")
    )
    show_names: bool | None = Field(
        None, description=gettext_noop("For an event or a season, where names are hidden at first.")
    )


class ShareOut(Reply):
    id: UUID
    url: str


class PhotoOut(Schema):
    id: UUID
    url: str
    width: int
    height: int


class FieldError(Schema):
    field: str
    message: str


class Refusal(Reply):
    reasons: list[str]
    errors: list[FieldError]
