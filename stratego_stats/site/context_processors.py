from django.conf import settings
from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from players.models import User
from stratego_stats.friends.waiting import Inbox


def site(request: HttpRequest) -> dict[str, object]:
    user = getattr(request, "user", None)
    return {
        "mail_enabled": settings.MAIL_ENABLED,
        "signup": settings.SIGNUP,
        "site_url": settings.SITE_URL,
        # Lazy, since even the user is a query that an error page must do without.
        "inbox": SimpleLazyObject(lambda: Inbox(user) if isinstance(user, User) else None),
    }
