from typing import Any

from django.conf import settings
from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from players import choices
from players.models import Log, User
from stratego_stats.friends.waiting import Inbox


def site(request: HttpRequest) -> dict[str, object]:
    user = getattr(request, "user", None)
    # Lazy, since even the user is a query that an error page must do without.
    inbox: Any = SimpleLazyObject(lambda: Inbox(user) if isinstance(user, User) else None)

    def family() -> Log | None:
        return user.family_log() if isinstance(user, User) and inbox.is_connected else None

    return {
        "site_name": SimpleLazyObject(lambda: choices.in_force().name),
        "mail_enabled": SimpleLazyObject(lambda: choices.in_force().mail_enabled),
        "signup": SimpleLazyObject(lambda: choices.in_force().signup),
        "site_url": settings.SITE_URL,
        "inbox": inbox,
        "own_family": SimpleLazyObject(family),
    }
