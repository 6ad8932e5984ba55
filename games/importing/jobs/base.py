from collections.abc import Iterator
from functools import cached_property

from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from games.models import Game, Import, Photo
from games.photos import delete_in_steps
from jobs.batches import batches_of
from jobs.work import Link, Steps, Work
from players.access import player_in
from players.models import Player, User
from players.writing import writing

_PARTS_DELETED_AT_ONCE = 20


class ImportWork(Work):
    @cached_property
    def import_(self) -> Import:
        return Import.objects.select_related("log").get(pk=self.job.arguments["import"])

    @cached_property
    def me(self) -> Player:
        return player_in(User.objects.get(pk=self.job.user_id or 0), self.import_.log)

    def subject(self) -> str:
        titles = Import.objects.filter(pk=self.job.arguments["import"]).values_list(
            "title", flat=True
        )
        return titles.first() or ""

    def next_page(self) -> Link:
        if import_ := Import.objects.filter(pk=self.job.arguments["import"]).first():
            return Link(_("To the import"), import_.get_absolute_url())
        return Link(_("Import and export"), reverse("files"))

    def _update(self, **changes: object) -> None:
        Import.objects.filter(pk=self.import_.pk).update(touched_at=timezone.now(), **changes)
        self.import_.refresh_from_db(fields=changes)

    def _delete_staged(self, games: QuerySet[Game]) -> Iterator[int]:
        """Yields how many each step deleted."""
        staged_photos = Photo.objects.filter(game__in=games.filter(is_staged=True))
        for _step in self._delete_photos(staged_photos):
            yield 0
        for batch in batches_of(games.filter(is_staged=True)):
            with writing(self.import_.log):
                deleted = batch.delete()[1].get(Game._meta.label, 0)
                self.job.report()
            yield deleted

    def _delete_photos(self, photos: QuerySet[Photo]) -> Steps:
        for _step in delete_in_steps(self.import_.log, photos):
            self.job.report()
            yield

    def _delete_parts(self) -> Steps:
        for batch in batches_of(self.import_.parts.all(), _PARTS_DELETED_AT_ONCE):
            with writing(self.import_.log):
                batch.delete()
                self.job.report()
            yield
