import datetime
from typing import cast

from django.db.models import Case, F, Q, Value, When
from django.http import HttpRequest
from django.utils import timezone
from ninja.throttling import UserRateThrottle

from jobs.full_disk import unless_the_disk_is_full
from players.models import User
from stratego_stats.api.models import Usage


class SharedThrottle(UserRateThrottle):
    """Counts in one statement. Ninja's reads and then writes, so workers lose counts."""

    def allow_request(self, request: HttpRequest) -> bool:
        with unless_the_disk_is_full():
            return self._count(cast(User, request.user))
        return True

    def _count(self, user: User) -> bool:
        """Counts the request if the limit leaves room for it, and says whether it did."""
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
