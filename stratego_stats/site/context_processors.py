import functools

from django.conf import settings
from django.http import HttpRequest

from players.models import User
from stratego_stats.friends.inbox import MOST_LISTED
from stratego_stats.friends.models import Offer


def site(request: HttpRequest) -> dict[str, object]:
    user = getattr(request, "user", None)
    # Templates call it, so a page that does not show the count does not ask for it.
    inbox_count = functools.cache(
        lambda: Offer.objects.count_for(user, most=MOST_LISTED + 1) if isinstance(user, User) else 0
    )

    def inbox_badge() -> str:
        return f"{MOST_LISTED}+" if inbox_count() > MOST_LISTED else str(inbox_count())

    return {
        "mail_enabled": settings.MAIL_ENABLED,
        "signup": settings.SIGNUP,
        "site_url": settings.SITE_URL,
        "inbox_count": inbox_count,
        "inbox_badge": inbox_badge,
        "most_counted": MOST_LISTED,
    }
