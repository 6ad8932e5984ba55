"""What waits for a user. Every page shows the count, so it is quick with none and with 100,000."""

from functools import cached_property
from typing import NamedTuple
from uuid import UUID

from players.models import User
from stratego_stats.friends.models import Channel, Offer, Removal, Twins


class WaitingOffer(NamedTuple):
    game: int
    key: int
    target: int
    common_key: UUID
    is_change: bool
    target_owner: int | None
    source_owner: int | None


class Inbox:
    most_listed = 500  # the others move up as these are answered

    def __init__(self, user: User) -> None:
        self._user = user

    @cached_property
    def offers(self) -> list[WaitingOffer]:
        """Oldest game first. One that comes from several logs is asked about once.

        A club's version is the one that counts, and else that of whoever entered the game.
        """
        chosen: dict[tuple[int, UUID], WaitingOffer] = {}
        for offer in sorted(self._first_offers)[: self.most_listed]:
            game = (offer.target, offer.common_key)
            if game not in chosen or (chosen[game].source_owner and not offer.source_owner):
                chosen[game] = offer
        return list(chosen.values())

    @property
    def has_more(self) -> bool:
        return self.is_connected and len(self._first_offers) > self.most_listed

    @property
    def new_games(self) -> int:
        return sum(1 for offer in self.offers if offer.target_owner and not offer.is_change)

    @cached_property
    def count(self) -> int:
        if not self.is_connected:
            return 0
        count = len(self.offers)
        # The joins are spared where the site has no such rows at all, as is usual.
        if Offer.objects.filter(state=Offer.State.DISPUTED).exists():
            count += Offer.objects.to_settle(self._user).count()
        if Twins.objects.exists():
            count += Twins.objects.to_decide(self._user).count()
        if Removal.objects.filter(is_kept=False).exists():
            count += Removal.objects.to_decide(self._user).count()
        return count

    @property
    def badge(self) -> str:
        return "99+" if self.count > 99 else str(self.count)

    @cached_property
    def is_connected(self) -> bool:
        return Channel.objects.filter(target__owner=self._user).exists()

    @cached_property
    def _first_offers(self) -> list[WaitingOffer]:
        """More than are listed, if there are more.

        The keys come from the offers' own table, so that only those few are joined with the games.
        """
        logs = list(self._user.memberships.values_list("log", flat=True))
        candidates = Offer.objects.open().filter(target__in=logs).order_by("pk")
        columns = (
            "game",
            "pk",
            "target",
            "game__common_key",
            "is_change",
            "target__owner",
            "game__log__owner",
        )
        size = self.most_listed + 1
        found: list[WaitingOffer] = []
        keys = list(candidates.values_list("pk", flat=True)[:size])
        while keys:
            offers = Offer.objects.to_decide(self._user).filter(pk__range=(keys[0], keys[-1]))
            found += map(WaitingOffer._make, offers.values_list(*columns))
            if len(found) >= size or len(keys) < size:
                break
            keys = list(candidates.filter(pk__gt=keys[-1]).values_list("pk", flat=True)[:size])
        return found
