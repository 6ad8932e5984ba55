from django.utils.translation import gettext as _

from games import services
from games.importing.jobs.base import ImportWork
from games.models import Import
from games.tournaments import tournaments
from jobs.work import Steps
from players.writing import writing


class UndoImport(ImportWork):
    """For good, and so that the same files can be brought again."""

    def steps(self) -> Steps:
        if self.can_give_up():
            with writing(self.import_.log):
                services.unpublish_games(of_import=self.import_)
                self.import_.imported_files.all().delete()
                self._update(state=Import.State.UNDONE)
                self.job.report(total=self.import_.total)
            yield
        if self.import_.log.is_club:
            yield from tournaments().undo_import(self.import_, self.job)
        yield from self._delete_photos(self.import_.photos.all())
        for deleted in self._delete_staged(self.import_.games.all()):
            self.job.report(done=self.job.done + deleted)
            yield

    def can_give_up(self) -> bool:
        return Import.objects.filter(pk=self.import_.pk, state=Import.State.DONE).exists()

    def title(self) -> str:
        return _("Undoing the import")

    def ending(self) -> str:
        return _("The import is undone.")
