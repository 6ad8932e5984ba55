"""Results that were entered for a table that had another already."""

from collections import defaultdict
from dataclasses import replace
from typing import NamedTuple

from games.formats.game_json import game_from_json
from games.models import Game
from games.rules import GameRecord, Result
from stratego_stats.tournaments.models import Dispute
from stratego_stats.tournaments.state import EventState, Seating


class Claim(NamedTuple):
    user: int
    record: GameRecord  # with the pairing's Red in the first seat

    @property
    def result(self) -> Result:
        return self.record.sides[0].result


def claim_of(dispute: Dispute, seating: Seating) -> Claim:
    """Under the players' present names."""
    record = game_from_json(dispute.game)
    sides = tuple(
        replace(side, name=str(player))
        for side, player in zip(record.sides, (seating.red, seating.blue), strict=True)
    )
    return Claim(dispute.user_id, replace(record, sides=sides))


def open_claims(state: EventState) -> dict[int, list[Claim]]:
    """By pairing. Editing or deleting the table's game can leave nothing to disagree with."""
    seatings = {seating.pairing.pk: seating for seating in state.seatings}
    claims = defaultdict(list)
    for dispute in Dispute.objects.filter(pairing__round__event=state.event).order_by("pk"):
        seating = seatings.get(dispute.pairing_id)
        if seating and seating.outcome:
            claim = claim_of(dispute, seating)
            if claim.result is not seating.outcome.result:
                claims[dispute.pairing_id].append(claim)
    return dict(claims)


class Account(NamedTuple):
    """One version of a disputed game."""

    by: str  # empty if they have left the club
    record: GameRecord
    result: Result  # Red's
    is_saved: bool


class Disagreement(NamedTuple):
    seating: Seating
    accounts: list[Account]


def disagreements(state: EventState, claims: dict[int, list[Claim]]) -> list[Disagreement]:
    """For the organiser to pick from, with the version that counts meanwhile first."""
    if not claims:
        return []
    names = dict(state.event.log.players.exclude(user=None).values_list("user", "name"))
    games = Game.objects.filter(pairing__in=list(claims)).with_sides().in_bulk()
    found = []
    for seating in state.seatings:
        if seating.outcome and seating.pairing.pk in claims:
            game = games[seating.pairing.game_id]
            by = names.get(game.changed_by_id or game.entered_by_id or 0, "")
            accounts = [Account(by, game.record(), seating.outcome.result, is_saved=True)]
            accounts += [
                Account(names.get(claim.user, ""), claim.record, claim.result, is_saved=False)
                for claim in claims[seating.pairing.pk]
            ]
            found.append(Disagreement(seating, accounts))
    return found
