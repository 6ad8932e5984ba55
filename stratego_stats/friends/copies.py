from typing import Any

from games.models import Game
from players.models import Log
from stratego_stats.friends.inbox import name_of


def copies_of(game: Game) -> dict[str, Any]:
    """Where the game stands with friends and clubs, and the clubs that it can still be sent to."""
    offers = game.offers.connected().select_related("target__owner")
    clubs = Log.objects.filter(channels_in__source=game.log, owner=None).select_related("club")
    return {
        "offers": [(offer, name_of(offer.target, game.log)) for offer in offers],
        "clubs": clubs.exclude(offers__game=game).exclude(games__common_key=game.common_key),
    }
