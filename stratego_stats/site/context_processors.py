import functools

from django.conf import settings
from django.http import HttpRequest

from players.models import User
from stratego_stats.friends.models import Offer


def site(request: HttpRequest) -> dict[str, object]:
    user = getattr(request, "user", None)
    # Templates call it, so a page that does not show the count does not ask for it.
    inbox_count = functools.cache(
        lambda: Offer.objects.count_for(user) if isinstance(user, User) else 0
    )
    return {
        "mail_enabled": settings.MAIL_ENABLED,
        "signup": settings.SIGNUP,
        "site_url": settings.SITE_URL,
        "inbox_count": inbox_count,
    }
