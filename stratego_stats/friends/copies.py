"""Where a game stands with friends and clubs, for its page."""

from typing import Any, NamedTuple

from games.models import Game, PurgedGame
from players.models import Log
from stratego_stats.friends.inbox import name_of
from stratego_stats.friends.models import Offer


class Standing(NamedTuple):
    offer: Offer
    name: str
    status: str  # see friends/copies.html

    @property
    def can_be_sent_again(self) -> bool:
        return self.status in ("left_out", "differs")


def copies_of(game: Game) -> dict[str, Any]:
    """Also the clubs that it can still be sent to."""
    standings = standings_of(game)
    clubs = Log.objects.filter(channels_in__source=game.log, owner=None).select_related("club")
    return {
        "standings": standings,
        "is_deleted_elsewhere": any(standing.status == "deleted" for standing in standings),
        "clubs": clubs.exclude(offers__game=game).exclude(games__common_key=game.common_key),
    }


def standings_of(game: Game) -> list[Standing]:
    """By what the other logs hold now, which an offer alone does not tell."""
    offers = list(game.offers.connected().select_related("target__owner").order_by("pk"))
    if not offers:
        return []
    copies = Game.objects.filter(common_key=game.common_key)
    holding = set(copies.counted().values_list("log", flat=True))
    purged = PurgedGame.objects.filter(
        log__in=[offer.target_id for offer in offers], common_key=game.common_key
    )
    ever = set(copies.values_list("log", flat=True).union(purged.values_list("log", flat=True)))
    return [
        Standing(
            offer,
            name_of(offer.target, game.log),
            _status(offer, has_it=offer.target_id in holding, had_it=offer.target_id in ever),
        )
        for offer in offers
    ]


def _status(offer: Offer, *, has_it: bool, had_it: bool) -> str:
    is_accepted = offer.state == Offer.State.ACCEPTED
    if not has_it and (had_it or is_accepted or offer.is_change):
        return "deleted"
    if is_accepted:
        return "agreed"
    if offer.state == Offer.State.DISPUTED:
        return "disputed"
    if offer.state == Offer.State.IGNORED:
        return "differs" if has_it else "left_out"
    return "waiting"
