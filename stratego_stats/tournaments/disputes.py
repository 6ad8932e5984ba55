"""Results that were entered for a table that had another already."""

from collections import defaultdict
from dataclasses import replace
from typing import Any, NamedTuple

from games.formats.game_json import game_as_json, game_from_json
from games.rules import GameRecord, Result
from stratego_stats.tournaments.models import Dispute
from stratego_stats.tournaments.state import EventState, Seating


class Claim(NamedTuple):
    user: int
    record: GameRecord  # with the pairing's Red in the first seat

    @property
    def result(self) -> Result:
        return self.record.sides[0].result


def stored(record: GameRecord) -> dict[str, Any]:
    """For `Dispute.game`, of a record that has the pairing's Red in the first seat."""
    return game_as_json(record)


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
