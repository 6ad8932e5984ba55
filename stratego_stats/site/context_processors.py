from typing import Any

from django.conf import settings
from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from players.models import Log, User
from stratego_stats.friends.waiting import Inbox


def site(request: HttpRequest) -> dict[str, object]:
    user = getattr(request, "user", None)
    # Lazy, since even the user is a query that an error page must do without.
    inbox: Any = SimpleLazyObject(lambda: Inbox(user) if isinstance(user, User) else None)

    def family() -> Log | None:
        return user.family_log() if isinstance(user, User) and inbox.is_connected else None

    return {
        "mail_enabled": settings.MAIL_ENABLED,
        "signup": settings.SIGNUP,
        "site_url": settings.SITE_URL,
        "inbox": inbox,
        "own_family": SimpleLazyObject(family),
    }
