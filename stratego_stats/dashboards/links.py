"""Where a figure leads. Every count links to a list of exactly the games that it counts."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from django.urls import reverse

from games.forms.filters import GameFilter
from games.models import Game


class Links:
    """For a reader without access to the log: no figure leads anywhere."""

    def to(self, route: str, **query: object) -> str:
        return ""

    def games(self, keys: Iterable[int]) -> Mapping[int, str]:
        return defaultdict(str)


class OwnLinks(Links):
    def __init__(self, chosen: GameFilter) -> None:
        self._filter = chosen
        self._paths: dict[str, str] = {}

    def to(self, route: str, **query: object) -> str:
        """The route under the page's own filter, narrowed by `query`."""
        if route not in self._paths:
            self._paths[route] = reverse(route)
        query = {"player": self._filter.subject, **query}
        return f"{self._paths[route]}?{self._filter.query(**query)}"

    def games(self, keys: Iterable[int]) -> Mapping[int, str]:
        uuids = Game.objects.filter(pk__in=keys).values_list("pk", "uuid")
        return defaultdict(str, {pk: reverse("game", args=[uuid]) for pk, uuid in uuids})
