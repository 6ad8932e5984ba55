"""Changing a paired round by hand. Nobody meets twice or gets a second bye this way either."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import count

from django.utils.translation import gettext as _

from games.source_keys import source_key
from stratego_stats.tournaments.engine.colours import with_colours
from stratego_stats.tournaments.engine.history import Table
from stratego_stats.tournaments.models import Event, Pairing
from stratego_stats.tournaments.services.locking import OutOfDateError, RefusedError, changing
from stratego_stats.tournaments.state import EventState, Seating


def fingerprint(state: EventState, number: int) -> str:
    """Another after each change to who sits where in that round."""
    return source_key(*(seating.pairing.uuid for seating in state.seatings_in(number)))


def swap_players(*, event: Event, number: int, one: int, other: int) -> None:
    """Each takes the other's seat, bye or absence. At one table, that swaps their colours."""
    with _editing(event, number, one, other) as edit:
        swapped = {one: other, other: one}
        seatings = {s.pairing.pk: s.pairing for s in map(edit.unseat, (one, other)) if s}
        for pairing in seatings.values():
            red = swapped.get(pairing.red_id, pairing.red_id)
            blue = swapped.get(pairing.blue_id, pairing.blue_id) if pairing.blue_id else None
            edit.seat(Table(red, blue), at=pairing.table)


def seat_player(*, event: Event, number: int, player: int) -> None:
    """For someone who comes after the pairing: against whoever has the bye, or with the bye."""
    with _editing(event, number, player) as edit:
        if edit.state.seating_of(player, number) is None:
            edit.find_opponent(player, at=None)


def unseat_player(*, event: Event, number: int, player: int) -> None:
    """They miss this round. Their opponent meets whoever has the bye, or gets the bye."""
    with _editing(event, number, player) as edit:
        seating = edit.unseat(player)
        if seating and seating.blue:
            opponent = seating.blue if seating.red.pk == player else seating.red
            edit.find_opponent(opponent.pk, at=seating.pairing.table)


def clear_table(*, event: Event, number: int, player: int) -> None:
    """Neither this player nor their opponent has turned up, so both miss the round."""
    with _editing(event, number, player) as edit:
        edit.unseat(player)


class _RoundEdit:
    def __init__(self, state: EventState, number: int) -> None:
        self.state = state
        self.round = state.rounds[number - 1]
        others = tuple(m for m in state.history.meetings if m.round != number)
        self.other_rounds = replace(state.history, meetings=others)

    def unseat(self, player: int) -> Seating | None:
        """Removes the player's whole table."""
        seating = self.state.seating_of(player, self.round.number)
        if seating is None:
            return None
        if seating.outcome:
            message = _("Table %(table)d has a result. Remove that first.")
            raise RefusedError(message % {"table": seating.pairing.table})
        Pairing.objects.filter(pk=seating.pairing.pk).delete()
        return seating

    def seat(self, table: Table, at: int | None) -> None:
        red, blue = table
        if not self._is_legal(red, blue):
            names = {"one": self.state.players[red], "other": self.state.players.get(blue or 0)}
            if blue is None:
                raise RefusedError(_("%(one)s has had a bye already.") % names)
            raise RefusedError(_("%(one)s and %(other)s have met already.") % names)
        if blue is not None and at is None:
            taken = set(self.round.pairings.values_list("table", flat=True))
            at = next(number for number in count(1) if number not in taken)
        self.round.pairings.create(table=at if blue else None, red_id=red, blue_id=blue)

    def find_opponent(self, player: int, at: int | None) -> None:
        waiting = [s.red.pk for s in self.state.seatings_in(self.round.number) if s.blue is None]
        unmet = [other for other in waiting if self._is_legal(player, other)]
        # A Swiss round has one bye at most, so there a rematch is refused instead.
        if opponents := unmet or (waiting if self.state.event.is_swiss else []):
            self.unseat(opponents[0])
            self.seat(with_colours(self.other_rounds, player, opponents[0]), at)
        else:
            self.seat(Table(player, None), at=None)

    def _is_legal(self, player: int, opponent: int | None) -> bool:
        if opponent is None and not self.state.event.is_swiss:
            return True
        return self.other_rounds.times_met(player, opponent) < self.other_rounds.system.meetings


@contextmanager
def _editing(event: Event, number: int, *players: int) -> Iterator[_RoundEdit]:
    with changing(event) as state:
        if not 1 <= number <= len(state.rounds) or not state.players.keys() >= set(players):
            raise OutOfDateError
        yield _RoundEdit(state, number)
