import datetime
from typing import cast

from django.db.models import Case, F, Q, Value, When
from django.http import HttpRequest
from django.utils import timezone
from ninja.throttling import UserRateThrottle

from players.models import User
from stratego_stats.api.models import Usage


class SharedThrottle(UserRateThrottle):
    """Counts in one statement. Ninja's reads and then writes, so workers lose counts."""

    def allow_request(self, request: HttpRequest) -> bool:
        user = cast(User, request.user)
        now = timezone.now()
        is_over = Q(since__lte=now - datetime.timedelta(seconds=self.wait()))
        has_room = Usage.objects.filter(is_over | Q(requests__lt=self.num_requests), user=user)
        changes = {
            "requests": Case(When(is_over, then=1), default=F("requests") + 1),
            "since": Case(When(is_over, then=Value(now)), default=F("since")),
        }
        if has_room.update(**changes):
            return True
        Usage.objects.get_or_create(user=user, defaults={"since": now, "requests": 0})
        return bool(has_room.update(**changes))

    def wait(self) -> float:
        return float(self.duration or 0)
