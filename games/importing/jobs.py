"""Reading an import's files, adding their games, and taking those out again.

An import is whole or absent, without holding the database for its whole length. Its games are
written in short transactions, marked as staged so that nothing counts them, and one last update
lets them all count at once.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property, partial

from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games import services
from games.importing.checking import check_for
from games.importing.mending import Mending
from games.importing.parts import Part, part_as_json, part_from_json, parts_of
from games.importing.planning import KnownGames, Plan, plan_import
from games.importing.preview import make_preview, options_for, rows_to_mend
from games.models import Game, Import
from games.source_keys import source_key
from jobs.batches import batches_of
from jobs.models import Job
from jobs.work import Link, Steps, Work
from players.access import own_player
from players.models import Player, User
from players.writing import writing

_PARTS_DELETED_AT_ONCE = 20


class ImportWork(Work):
    @cached_property
    def import_(self) -> Import:
        return Import.objects.select_related("log").get(pk=self.job.arguments["import"])

    @cached_property
    def me(self) -> Player:
        return own_player(User.objects.get(pk=self.job.user_id or 0))

    def next_page(self) -> Link:
        if import_ := Import.objects.filter(pk=self.job.arguments["import"]).first():
            return Link(_("To the import"), import_.get_absolute_url())
        return Link(_("Import and export"), reverse("files"))

    def _update(self, **changes: object) -> None:
        Import.objects.filter(pk=self.import_.pk).update(touched_at=timezone.now(), **changes)
        self.import_.refresh_from_db(fields=changes)

    def _delete_staged(self, games: QuerySet[Game]) -> Iterator[int]:
        """Yields how many each step deleted."""
        for batch in batches_of(games.filter(is_staged=True)):
            with writing(self.import_.log):
                deleted = batch.delete()[1].get(Game._meta.label, 0)
                self.job.report()
            yield deleted

    def _delete_parts(self) -> Steps:
        for batch in batches_of(self.import_.parts.all(), _PARTS_DELETED_AT_ONCE):
            with writing(self.import_.log):
                batch.delete()
                self.job.report()
            yield


class ReadFiles(ImportWork):
    """Parses the files under the user's answers, and stores their games and the preview."""

    def steps(self) -> Steps:
        if self.import_.preview is None:
            yield from self._read()

    def _read(self) -> Steps:
        import_ = self.import_
        answers = import_.answers or {}
        yield from self._delete_parts()
        uploads = list(import_.files.defer("data", "refused_rows"))
        files = []
        for upload in uploads:
            data = import_.files.values_list("data", flat=True).get(pk=upload.pk)
            files.append(check_for(self.me, upload.name, bytes(data), options_for(upload, answers)))
            with writing(import_.log):
                import_.files.filter(pk=upload.pk).update(refused_rows=rows_to_mend(files[-1]))
                self.job.report()
            yield
        plans = plan_import(self.me, files)
        self.job.report(done=0, total=sum(len(plan.games) for plan in plans))
        for part in parts_of(plans):
            content = part_as_json(part)
            with writing(import_.log):
                import_.parts.create(content=content)
                self.job.report(done=self.job.done + len(part.games))
            yield
        preview = make_preview(self.me, uploads, plans, answers)
        with writing(import_.log):
            self._update(preview=preview)
            self.job.report()

    def can_give_up(self) -> bool:
        return True

    def give_up(self) -> Steps:
        self._update(preview=None)
        yield from self._delete_parts()

    def title(self) -> str:
        return _("Reading your files")

    def ending(self) -> str:
        return _("The files are read.")


class AddGames(ReadFiles):
    """With the argument `again`, also the games that the log has already."""

    def steps(self) -> Steps:
        if not self._is_published:
            yield from self._prepare()
            if (self.import_.preview or {}).get("awaits_date_order"):
                self._update(state=Import.State.DRAFT)
                return
            yield from self._stage()
            self._publish()
            yield
        if self.job.outcome["added"] < self.job.total:
            for part in self._parts():
                self.mending.mend(part)
                self.job.report()
                yield
        yield from self._delete_parts()
        with writing(self.import_.log):
            self.import_.files.all().delete()

    @cached_property
    def mending(self) -> Mending:
        return Mending(self.me, self.import_)

    def can_give_up(self) -> bool:
        return not self._is_published

    def give_up(self) -> Steps:
        """The files and the preview stay, so that it can be tried again."""
        for _count in self._delete_staged(self.import_.games.all()):
            yield
        self._update(state=Import.State.DRAFT, written=0)

    def title(self) -> str:
        return _("Adding your games")

    def ending(self) -> str:
        count = self.job.outcome.get("added", 0)
        text = ngettext("%(count)s game is added", "%(count)s games are added", count)
        return text % {"count": count}

    @property
    def _is_published(self) -> bool:
        return Import.objects.filter(pk=self.import_.pk, state=Import.State.DONE).exists()

    def _prepare(self) -> Steps:
        if self.import_.preview is None:
            yield from self._read()
        preview = self.import_.preview or {}
        self.job.report(done=0, total=preview["new"] + preview["known"])

    def _parts(self) -> Iterator[Part]:
        for batch in batches_of(self.import_.parts.all(), 1):
            yield part_from_json(batch.get().content)

    def _stage(self) -> Steps:
        log = self.import_.log
        # Left by an import that was cut off in an earlier version. Their keys are in the way.
        for _count in self._delete_staged(log.games.exclude(imported_by=self.import_)):
            yield
        known = KnownGames(log)
        staged = set(self.import_.games.values_list("source_key", flat=True))
        seen = 0
        for part in self._parts():
            entries = []
            for game in part.games:
                seen += 1
                if game in known:
                    if not self.job.arguments.get("again"):
                        continue
                    key = source_key("again", self.import_.uuid, seen)
                    game = replace(game, source_key=key, identity="")
                known.add(game)
                if game.source_key not in staged:
                    staged.add(game.source_key)
                    entries.append((game.source_key, game.identity, game.record))
            report = partial(self._report, seen=seen, staged=len(staged))
            services.stage_games(me=self.me, job=self.import_, entries=entries, first=report)
            yield

    def _report(self, *, seen: int, staged: int) -> None:
        self.job.report(done=seen)
        Import.objects.filter(pk=self.import_.pk).update(written=staged)

    def _publish(self) -> None:
        with writing(self.import_.log):
            added = services.publish_games(of_import=self.import_)
            self._update(state=Import.State.DONE, total=added, preview=None, answers=None)
            self.job.report(outcome={"added": added})


class AddGamesByCommand(AddGames):
    """The command has read its files itself. If it is killed, its import ends absent."""

    can_resume = False

    def __init__(self, job: Job, plans: Sequence[Plan] | None = None) -> None:
        super().__init__(job)
        self._plans = plans

    def steps(self) -> Steps:
        if self._plans is None and not self._is_published:
            raise InterruptedError
        yield from super().steps()

    def _prepare(self) -> Steps:
        self.job.report(total=sum(len(plan.games) for plan in self._plans or []))
        yield

    def _parts(self) -> Iterator[Part]:
        return parts_of(self._plans or [])


class UndoImport(ImportWork):
    """For good, and so that the same files can be brought again."""

    def steps(self) -> Steps:
        if self.can_give_up():
            with writing(self.import_.log):
                services.unpublish_games(of_import=self.import_)
                self._update(state=Import.State.UNDONE)
                self.job.report(total=self.import_.total)
            yield
        for deleted in self._delete_staged(self.import_.games.all()):
            self.job.report(done=self.job.done + deleted)
            yield

    def can_give_up(self) -> bool:
        return Import.objects.filter(pk=self.import_.pk, state=Import.State.DONE).exists()

    def title(self) -> str:
        return _("Undoing the import")

    def ending(self) -> str:
        return _("The import is undone.")
