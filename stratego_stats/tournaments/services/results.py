"""A table's result, which is an ordinary game in the club's log."""

import datetime
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

from django.utils import timezone
from django.utils.translation import gettext as _

from games import services
from games.formats.game_json import game_as_json
from games.models import Game
from games.rules import Colour, Ending, GameRecord, Result, SideRecord
from games.setups.noted import has_setups, record_with_setups
from players.models import Player
from players.names import name_key
from stratego_stats.tournaments import disputes
from stratego_stats.tournaments.combining import entered_again, with_details_of
from stratego_stats.tournaments.models import Event, Pairing
from stratego_stats.tournaments.services.locking import OutOfDateError, RefusedError, changing
from stratego_stats.tournaments.state import EventState, Seating


def enter_result(*, me: Player, pairing: Pairing, record: GameRecord, source_key: str = "") -> Game:
    """Someone's account of a table's game. However many enter one, the table has one game.

    An account that agrees on the result adds what the game lacks. One that differs becomes a
    `Dispute`, unless the game was this user's word alone, which they may correct.
    """
    event = pairing.round.event
    with changing(event) as state:
        seating = _seating(state, pairing)
        record = _as_of_the_table(me, event, seating, record)
        if seating.outcome is None:
            return _add(me, seating, record, source_key)
        game = _game_at(seating)
        _enter_again(me, seating, game, _without_setups(record))
        if has_setups(record):
            _note_setups(me, game, record)
        return game


def tap_result(*, me: Player, pairing: Pairing, result: Result) -> Game:
    """As `enter_result`, with no more than who won. `result` is Red's."""
    event = pairing.round.event
    with changing(event) as state:
        seating = _seating(state, pairing)
        record = bare_record(event, seating, result, Ending.UNKNOWN)
        if seating.outcome is None:
            return _add(me, seating, record)
        game = _game_at(seating)
        if seating.outcome.result is result:
            pairing.disputes.filter(user=me.user_id or 0).delete()
            services.vouch_for(me=me, game=game)
        else:
            _enter_again(me, seating, game, replace(record, date=game.date))
        return game


def set_result(
    *, me: Player, pairing: Pairing, result: Result, ending: Ending = Ending.UNKNOWN
) -> Game:
    """The organiser's word on a table, which also settles its disputes. `result` is Red's."""
    event = pairing.round.event
    with changing(event) as state:
        seating = _seating(state, pairing)
        record = bare_record(event, seating, result, ending)
        if seating.outcome is None:
            return _add(me, seating, record)
        game = _game_at(seating)
        was = (seating.outcome.result, seating.outcome.ending is Ending.FORFEIT)
        if was != (result, ending is Ending.FORFEIT):
            _correct(me, seating, game, replace(record, date=game.date))
        services.vouch_for(me=me, game=game)
        pairing.disputes.all().delete()
        return game


def remove_result(*, me: Player, pairing: Pairing) -> None:
    """Its game goes to the bin, and is the table's again if it is restored before another is."""
    with changing(pairing.round.event) as state:
        seating = _seating(state, pairing)
        if seating.outcome:
            services.delete_game(game=_game_at(seating), by=me.user)
        pairing.disputes.all().delete()


def restore_result(*, pairing: Pairing) -> None:
    with changing(pairing.round.event) as state:
        removed = Game.objects.in_bin().filter(pk=_seating(state, pairing).pairing.game_id or 0)
        if game := removed.first():
            services.restore_game(game=game)


def bare_record(event: Event, seating: Seating, result: Result, ending: Ending) -> GameRecord:
    """All that the pairing says of the game. `result` is Red's."""
    assert seating.blue  # noqa: S101 (a bye has no game)
    has_colours = event.has_colours
    red = SideRecord(seating.red.name, result, Colour.RED if has_colours else None)
    blue = SideRecord(seating.blue.name, result.opposite, Colour.BLUE if has_colours else None)
    return GameRecord(
        sides=(red, blue),
        date=_day_of_play(event),
        ruleset=event.ruleset,
        house_rules=event.house_rule_set,
        ending=ending,
        event=event.name,
        round=seating.round,
    )


def _day_of_play(event: Event) -> datetime.date:
    """Today, unless the event is being typed in afterwards."""
    if event.last_day and event.last_day < timezone.localdate(event.created_at):
        return event.last_day
    return timezone.localdate()


def _seating(state: EventState, pairing: Pairing) -> Seating:
    if seating := state.table(pairing.uuid):
        return seating
    raise OutOfDateError


def _game_at(seating: Seating) -> Game:
    return Game.objects.with_sides().get(pk=seating.pairing.game_id or 0)


def _as_of_the_table(me: Player, event: Event, seating: Seating, record: GameRecord) -> GameRecord:
    """Checked, under the event's name, and with the pairing's Red in the first seat."""
    record = replace(services.with_present_names(me, record), event=event.name, round=seating.round)
    if faults := [p for p in services.check_game(me=me, record=record) if not p.is_warning]:
        raise services.ImpossibleGameError(faults)
    names = sorted(name_key(side.name) for side in record.sides)
    if names != sorted(name_key(str(player)) for player in (seating.red, seating.blue)):
        message = _("Table %(table)d is %(red)s against %(blue)s, so this is not its game.")
        table = {"table": seating.pairing.table, "red": seating.red, "blue": seating.blue}
        raise RefusedError(message % table)
    sides = tuple(replace(side, me=False) for side in record.sides)
    return _red_first(seating, replace(record, sides=sides)).completed()


def _red_first(seating: Seating, record: GameRecord) -> GameRecord:
    return record if name_key(record.sides[0].name) == seating.red.key else record.swapped()


def _without_setups(record: GameRecord) -> GameRecord:
    return replace(record, sides=tuple(replace(side, setup=None) for side in record.sides))


def _add(me: Player, seating: Seating, record: GameRecord, source_key: str = "") -> Game:
    game, is_new = services.add_game(me=me, record=record, source_key=source_key)
    if is_new:  # and not sent again after the organiser removed it
        Pairing.objects.filter(pk=seating.pairing.pk).update(game=game)
        seating.pairing.disputes.all().delete()
    return game


def _enter_again(me: Player, seating: Seating, game: Game, record: GameRecord) -> None:
    saved = _red_first(seating, game.record())
    seating.pairing.disputes.filter(user=me.user_id or 0).delete()
    if me.user and game.is_the_word_of(me.user):
        _correct(me, seating, game, record)
    elif record.sides[0].result is saved.sides[0].result:
        _save(me, seating, game, _first_possible(me, with_details_of(saved, record)))
        services.vouch_for(me=me, game=game)
    else:
        seating.pairing.disputes.create(user_id=me.user_id or 0, game=game_as_json(record))


def _correct(me: Player, seating: Seating, game: Game, record: GameRecord) -> None:
    """Whoever had entered this result all along now adds their details to it."""
    for dispute in seating.pairing.disputes.order_by("pk"):
        claim = disputes.claim_of(dispute, seating)
        if claim.result is record.sides[0].result:
            theirs = replace(claim.record, event=record.event, round=record.round)
            record = _first_possible(me, with_details_of(record, theirs))
            dispute.delete()
    saved = _red_first(seating, game.record())
    _save(me, seating, game, _first_possible(me, entered_again(saved, record)))


def _first_possible(me: Player, records: Iterable[GameRecord]) -> GameRecord:
    for record in records:
        problems = services.check_game(me=me, record=record, from_afar=True)
        if all(problem.is_warning for problem in problems):
            break
    return record


def _save(me: Player, seating: Seating, game: Game, record: GameRecord) -> None:
    if record.completed() != _red_first(seating, game.record()):
        # From afar, since it may be a day later where the game was first entered.
        services.change_game(me=me, game=game, record=record, version=game.version, from_afar=True)


def _note_setups(me: Player, game: Game, record: GameRecord) -> None:
    """They are this user's secret, so they are kept whatever becomes of the result."""
    typed = {name_key(side.name): side.setup for side in record.sides}
    known = record_with_setups(game, me).sides
    first, second = (typed[name_key(side.name)] or side.setup for side in known)
    with suppress(services.ImpossibleGameError):  # the game has another army than they thought
        services.note_setups(me=me, game=game, setups=(first, second))
