"""A table's result, which is an ordinary game in the club's log."""

import datetime
from dataclasses import replace

from django.utils import timezone
from django.utils.translation import gettext as _

from games import services
from games.models import Game
from games.rules import RULESETS, Colour, Ending, GameRecord, Result, SideRecord
from players.models import Player
from stratego_stats.tournaments.models import Event, Pairing
from stratego_stats.tournaments.services.locking import RefusedError, changing
from stratego_stats.tournaments.state import EventState, Seating


def set_result(
    *, me: Player, pairing: Pairing, result: Result, ending: Ending = Ending.UNKNOWN
) -> Game:
    """The organiser's word on a table. `result` is Red's."""
    event = pairing.round.event
    with changing(event) as state:
        seating = _seating(state, pairing)
        record = bare_record(event, seating, result, ending)
        if seating.outcome is None:
            game, _is_new = services.add_game(me=me, record=record)
            Pairing.objects.filter(pk=pairing.pk).update(game=game)
            return game
        game = Game.objects.with_sides().get(uuid=seating.outcome.game)
        if seating.outcome.result is not result:
            record = replace(record, date=game.date)
            services.change_game(me=me, game=game, record=record, version=game.version)
        return game


def bare_record(event: Event, seating: Seating, result: Result, ending: Ending) -> GameRecord:
    """All that the pairing says of the game. `result` is Red's."""
    assert seating.blue  # noqa: S101 (a bye has no game)
    has_colours = not RULESETS[event.ruleset].is_card_deck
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
    for seating in state.seatings:
        if seating.pairing.pk == pairing.pk and seating.blue:
            return seating
    raise RefusedError(_("This page was out of date. Nothing has changed."))
