from collections.abc import Sequence

from games.models import Change


def deliver(changes: Sequence[Change]) -> None:
    Change.objects.filter(pk__in=[change.pk for change in changes]).update(is_pending=False)
