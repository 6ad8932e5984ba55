from collections.abc import Sized

from django import template

from games.models import Game
from games.photos import MOST_A_GAME, too_many_photos
from players.picture_views import not_added
from players.pictures import MOST_BYTES, too_many_bytes

register = template.Library()


@register.filter
def room_for_more(photos: Sized) -> bool:
    return len(photos) < MOST_A_GAME


@register.simple_tag
def photo_limits(game: Game | None) -> dict[str, object]:
    """What a page can tell before it sends a photo, for that game or for a new one."""
    return {
        "room": max(0, MOST_A_GAME - game.photos.count()) if game else MOST_A_GAME,
        "most_bytes": str(MOST_BYTES),
        "too_many": too_many_photos(),
        "too_large": too_many_bytes(),
        "not_added": not_added("%(name)s", "%(reason)s"),
    }
