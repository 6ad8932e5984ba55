"""Taking a game from a full form to its table, whether or not the form was opened from there."""

import datetime
from dataclasses import replace
from functools import partial

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from games.rules import GameRecord
from games.services import add_game, with_present_names
from games.tournaments import AtTable, Saved
from games.wording.labels import RULESET_NAMES
from players.models import Player
from players.names import name_key
from stratego_stats.tournaments.access import may_enter
from stratego_stats.tournaments.models import Event, Pairing
from stratego_stats.tournaments.services.locking import RefusedError
from stratego_stats.tournaments.services.results import enter_result


def find_table(me: Player, record: GameRecord, source_key: str) -> AtTable | None:
    """For the club's ordinary form: the table of these two that the game may belong to."""
    pairings = _pairings_of(me, record)
    if not pairings or me.log.games.from_sources([source_key]).exists():
        return None
    day = record.date or timezone.localdate()
    waiting = _waiting_on(day, pairings)
    played = [pairing for pairing in pairings if _was_played_on(day, pairing)]
    # A weekly club night has one name, so its name and round alone do not tell which table.
    named = [p for p in (*waiting, *played) if record.event and p.round.number == record.round]
    if named or waiting:
        pairing = (named or waiting)[0]
        if obstacle := _obstacle(me, pairing, record):
            return AtTable(question=obstacle)
        if not record.event and _is_overdue_on(day, pairing):
            question = _(
                "%(red)s and %(blue)s still have a table without a result, in round %(round)d of "
                "“%(event)s”. Is this another game? To count it there, fill in that tournament."
            )
            return AtTable(question=question % _words(pairing))
        return at_table(me, pairing, record, source_key)
    for pairing in played:
        if may_enter(me, pairing):
            question = _(
                "%(red)s and %(blue)s already have a result that day, in round %(round)d of "
                "“%(event)s”. Is this another game? To add to that one, fill in its tournament "
                "and round."
            )
            return AtTable(question=question % _words(pairing))
    return None


def at_table(me: Player, pairing: Pairing, record: GameRecord, source_key: str) -> AtTable:
    return AtTable(save=partial(_save, me, pairing, record, source_key))


def _pairings_of(me: Player, record: GameRecord) -> list[Pairing]:
    """The latest first. If the record names an event, only those of that event."""
    one, other = (name_key(side.name) for side in with_present_names(me, record).sides)
    of_both = Q(red__key=one, blue__key=other) | Q(red__key=other, blue__key=one)
    pairings = Pairing.objects.filter(of_both, red__log=me.log).order_by("-pk")
    return [
        pairing
        for pairing in pairings.select_related("round__event", "red", "blue", "game")
        if not record.event or name_key(record.event) == name_key(pairing.round.event.name)
    ]


def _waiting_on(day: datetime.date, pairings: list[Pairing]) -> list[Pairing]:
    """A game from before an event is not for its tables."""
    tables = Pairing.objects.waiting_on(day).filter(pk__in=[pairing.pk for pairing in pairings])
    keys = set(tables.values_list("pk", flat=True))
    return [p for p in pairings if p.pk in keys and day >= _earliest_day(p.round.event)]


def _earliest_day(event: Event) -> datetime.date:
    made_on = timezone.localdate(event.created_at)
    return min(event.first_day or made_on, made_on)


def _was_played_on(day: datetime.date, pairing: Pairing) -> bool:
    game = pairing.game
    return game is not None and game.deleted_at is None and game.date == day


def _is_overdue_on(day: datetime.date, pairing: Pairing) -> bool:
    """One day late is not, since an evening can run past midnight."""
    due = max(filter(None, (pairing.round.paired_on, pairing.round.event.last_day)))
    return (day - due).days > 1


def _obstacle(me: Player, pairing: Pairing, record: GameRecord) -> str:
    ruleset = pairing.round.event.ruleset
    if not may_enter(me, pairing):
        sentence = _(
            "%(red)s and %(blue)s have a table in “%(event)s”. Only they or an organiser can enter "
            "its result, so this game will not count there."
        )
    elif record.ruleset != ruleset:
        sentence = _(
            "%(red)s and %(blue)s have a table in “%(event)s”, which is played as %(ruleset)s. "
            "This game has another ruleset, so it will not count there."
        )
    else:
        return ""
    return sentence % (_words(pairing) | {"ruleset": RULESET_NAMES[ruleset]})


def _save(me: Player, pairing: Pairing, record: GameRecord, source_key: str) -> Saved:
    try:
        game = enter_result(me=me, pairing=pairing, record=record, source_key=source_key)
    except RefusedError:  # it was changed a moment ago, after the form was checked
        apart = replace(record, event="", round=None)
        game, _is_new = add_game(me=me, record=apart, source_key=source_key)
        warning = _("The table has just changed. The game is saved, but not in the tournament.")
        return Saved(game, warning=warning)
    if pairing.disputes.filter(user=me.user_id or 0).exists():
        warning = _(
            "Table %(table)d already had another result. The organiser sees both, and decides."
        )
        return Saved(game, warning=warning % _words(pairing))
    if game.deleted_at:  # the same form, sent again
        return Saved(game, warning=_("This result was saved before, and has been removed since."))
    message = _("The game is saved as the result of table %(table)d in round %(round)d.")
    return Saved(game, message % _words(pairing))


def _words(pairing: Pairing) -> dict[str, object]:
    return {
        "red": pairing.red,
        "blue": pairing.blue,
        "table": pairing.table,
        "round": pairing.round.number,
        "event": pairing.round.event.name,
    }
