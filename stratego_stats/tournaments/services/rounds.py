"""Pairing a round, and taking one back."""

import random
from typing import NamedTuple

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from stratego_stats.clubs.tables import ladder
from stratego_stats.tournaments.disputes import open_claims
from stratego_stats.tournaments.engine.history import MOST_ROUNDS, History, Table
from stratego_stats.tournaments.engine.pairing import next_round
from stratego_stats.tournaments.models import Entrant, Event, Pairing, Round
from stratego_stats.tournaments.services.locking import RefusedError, changing
from stratego_stats.tournaments.state import EventState, read_event


class NoLegalRoundError(RefusedError):
    """The organiser can end the event here, or change who plays."""


class _Basis(NamedTuple):
    """All that a round's pairing depends on."""

    history: History
    seeded: list[int]
    present: frozenset[int]
    remaining: frozenset[int]
    rounds: int | None

    def tables(self) -> list[Table] | None:
        present = [player for player in self.seeded if player in self.present]
        later = [player for player in self.seeded if player in self.remaining]
        return next_round(self.history, present, later=later, rounds=self.rounds)


def pair_round(*, event: Event, number: int) -> Round:
    """If that round is there already, as after a second tap, nothing changes."""
    # Worked out before the lock is taken, so that nobody's result has to wait for it.
    state = read_event(event)
    foreseen = None
    tables = None
    if number > len(state.rounds):
        _check_ready(state, number)
        foreseen = _basis(state)
        tables = foreseen.tables()

    with changing(event) as state:
        if 1 <= number <= len(state.rounds):
            return state.rounds[number - 1]
        _check_ready(state, number)
        basis = _basis(state)
        if basis != foreseen:
            tables = basis.tables()
        if tables is None:
            raise NoLegalRoundError(_no_round_left(event))
        _keep_seeds(state, basis.seeded)
        skipping = event.entrants.filter(presence=Entrant.Presence.SKIPPING)
        skipping.update(presence=Entrant.Presence.PLAYING)
        return _write_round(event, number, tables)


def take_back_round(*, event: Event, number: int) -> None:
    """Whoever skipped it skips it again when it is paired anew."""
    with changing(event) as state:
        if not 1 <= number <= len(state.rounds):
            return
        if number < len(state.rounds):
            raise RefusedError(_("Only the latest round can be taken back."))
        if any(seating.outcome for seating in state.seatings_in(number)):
            raise RefusedError(_("This round has results. Remove those first."))
        absent = [
            entrant.pk
            for entrant in state.entrants
            if entrant.seed and not state.seating_of(entrant.player_id, number)
        ]
        playing = event.entrants.filter(pk__in=absent, presence=Entrant.Presence.PLAYING)
        playing.update(presence=Entrant.Presence.SKIPPING)
        state.rounds[-1].delete()
        if number == 1:
            event.entrants.update(seed=None)


def _check_ready(state: EventState, number: int) -> None:
    if number != len(state.rounds) + 1:
        raise RefusedError(_("This page was out of date. Look again before you pair."))
    if not state.has_rounds_left or number > MOST_ROUNDS:
        raise RefusedError(_("All rounds have been paired."))
    if len(state.present) < 2:
        raise RefusedError(_("A round needs at least two players."))
    # A round robin's next round does not depend on the scores.
    if state.event.is_swiss and (waiting := state.open_seatings):
        message = ngettext(
            "Table %(tables)s of round %(number)d has no result yet.",
            "Tables %(tables)s of round %(number)d have no result yet.",
            len(earliest := [s for s in waiting if s.round == waiting[0].round]),
        )
        tables = ", ".join(str(seating.pairing.table) for seating in earliest)
        raise RefusedError(message % {"tables": tables, "number": waiting[0].round})
    if state.event.is_swiss and open_claims(state):
        raise RefusedError(_("A table has two different results. Pick the right one first."))


def _no_round_left(event: Event) -> str:
    if event.is_swiss:
        return _("No round is left in which nobody meets twice or gets a second bye.")
    return _("Those who play this round have all met each other.")


def _basis(state: EventState) -> _Basis:
    seeded = [entrant.player_id for entrant in state.entrants if entrant.seed]
    newcomers = [entrant.player_id for entrant in state.entrants if not entrant.seed]
    # The same lot each time, so that taking the first round back is no way to draw again.
    random.Random(state.event.uuid.int).shuffle(newcomers)  # noqa: S311
    if newcomers and state.event.seeding == Event.Seeding.RATING:
        places = {rung.player: rung.place for rung in ladder(state.event.log)}
        newcomers.sort(key=lambda player: places.get(player, len(places) + 1))
    return _Basis(
        state.history,
        seeded + newcomers,
        frozenset(state.present),
        frozenset(state.remaining),
        state.event.planned_rounds,
    )


def _keep_seeds(state: EventState, seeded: list[int]) -> None:
    seeds = {player: seed for seed, player in enumerate(seeded, 1)}
    changed = [entrant for entrant in state.entrants if entrant.seed != seeds[entrant.player_id]]
    for entrant in changed:
        entrant.seed = seeds[entrant.player_id]
    Entrant.objects.bulk_update(changed, ["seed"])


def _write_round(event: Event, number: int, tables: list[Table]) -> Round:
    paired = event.rounds.create(number=number, paired_on=timezone.localdate())
    Pairing.objects.bulk_create(
        Pairing(round=paired, table=table if blue else None, red_id=red, blue_id=blue)
        for table, (red, blue) in enumerate(tables, 1)
    )
    return paired
