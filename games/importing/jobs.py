"""Reading an import's files, adding their games, and taking those out again.

An import is whole or absent, without holding the database for its whole length. Its games are
written in short transactions, marked as staged so that nothing counts them, and one last update
lets them all count at once.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property, partial

from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games import services
from games.importing import parts
from games.importing.answers import Answers
from games.importing.checking import CheckedGame
from games.importing.learning import learn
from games.importing.mending import Mending
from games.importing.outcomes import outcome_of, why_nothing
from games.importing.planning import Proposal, propose
from games.importing.preview import is_current, make_preview
from games.importing.publishing import replace_earlier, traces_of
from games.importing.reading import ReadFile, UploadReader
from games.importing.refused_rows import rows_to_mend
from games.models import Game, Import, ImportedFile, ImportFile
from games.rules import GameRecord
from games.source_keys import source_key
from jobs.batches import batches_of, in_batches
from jobs.models import Job
from jobs.work import Link, Steps, Work
from players.access import own_player
from players.models import Player, User
from players.writing import writing

_PARTS_DELETED_AT_ONCE = 20
_PARTS_LOADED_AT_ONCE = 4
# The runner pauses after each step, so a step takes many small files.
_BYTES_A_STEP = 500_000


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
    """Parses the files under the user's answers, and stores what they hold and the preview.

    With the argument `is_parsed`, the stored parts still hold and only the preview is made anew.
    """

    def __init__(self, job: Job) -> None:
        super().__init__(job)
        self.files: list[ReadFile] = []

    def steps(self) -> Steps:
        if not is_current(self.import_):
            yield from self._read()
            self._save_preview()

    @cached_property
    def answers(self) -> Answers:
        return Answers(self.import_.answers or {})

    @cached_property
    def proposal(self) -> Proposal:
        """Once the files are read."""
        return propose(self.me, self.files, self.answers)

    def _read(self) -> Steps:
        if is_current(self.import_) or self.job.arguments.get("is_parsed"):
            yield from self._load()
            return
        yield from self._delete_parts()
        yield from self._parse()
        self.job.report(done=0, total=sum(len(read.file.games) for read in self.files))
        for part in parts.as_parts(self.files):
            with writing(self.import_.log):
                self.import_.parts.create(content=part)
                self.job.report(done=self.job.done + parts.games_in(part))
            yield

    def _load(self) -> Steps:
        for batch in batches_of(self.import_.parts.all(), _PARTS_LOADED_AT_ONCE):
            for part in batch.order_by("pk"):
                parts.add_part(self.files, part.content)
            self.job.report()
            yield

    def _parse(self) -> Steps:
        reader = UploadReader(self.me, self.answers)
        size = 0
        for key in list(self.import_.files.values_list("pk", flat=True)):
            upload = self.import_.files.get(pk=key)
            first = len(self.files)
            for read in reader.read(upload):
                self.files.append(read)
                size += read.size
                if size > _BYTES_A_STEP:
                    size = 0
                    self.job.report()
                    yield
            self._keep_refused_rows(upload, self.files[first:])

    def _keep_refused_rows(self, upload: ImportFile, files: Sequence[ReadFile]) -> None:
        by_member = {
            read.key.partition(".")[2]: rows_to_mend(read.file)
            for read in files
            if read.has_rows_to_mend
        }
        if by_member or upload.refused_rows or upload.members_refused_rows:
            upload.refused_rows = by_member.pop("", "")
            upload.members_refused_rows = by_member
            with writing(self.import_.log):
                upload.save(update_fields=["refused_rows", "members_refused_rows"])
                self.job.report()

    def _save_preview(self) -> None:
        preview = make_preview(self.me, self.files, self.proposal, self.answers)
        with writing(self.import_.log):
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
    """With the argument `again`, also the games that the log has already.

    `removals` is how many games the user saw that replacing an earlier import would remove.
    """

    def steps(self) -> Steps:
        yield from self._read()
        if not self._is_published:
            if not is_current(self.import_) and self.files:
                self._save_preview()
            if self._needs_the_user():
                yield from self._take_back()
                self._save_preview()
                return
            yield from self._stage()
            self._publish()
            yield
        yield from self._delete_others_staged()
        yield from self._mend()
        yield from self._delete_parts()
        with writing(self.import_.log):
            self.import_.files.all().delete()
            self._update(answers=None)

    @cached_property
    def mending(self) -> Mending:
        return Mending(self.me, self.import_)

    def can_give_up(self) -> bool:
        return not self._is_published

    def give_up(self) -> Steps:
        """The files and the preview stay, so that it can be tried again."""
        yield from self._take_back()

    def title(self) -> str:
        return _("Adding your games")

    def ending(self) -> str:
        if count := self.job.outcome.get("added"):
            text = ngettext("%(count)s game is added", "%(count)s games are added", count)
            return text % {"count": count}
        import_ = Import.objects.filter(pk=self.job.arguments["import"]).defer("preview").first()
        why = why_nothing(import_.outcome) if import_ else ""
        return f"{_('Nothing is added.')} {why}".strip()

    @property
    def _is_published(self) -> bool:
        return Import.objects.filter(pk=self.import_.pk, state=Import.State.DONE).exists()

    def _read(self) -> Steps:
        if not self._is_published:
            yield from super()._read()
        elif not self.job.outcome.get("is_mended", True):
            yield from self._load()

    def _needs_the_user(self) -> bool:
        """There is a question, or an offer to replace that is not the one that they saw."""
        if any(read.awaits_an_answer for read in self.files):
            return True
        removals = len(self.proposal.replacement.removed)
        seen: int = self.job.arguments.get("removals", 0)
        if self.proposal.replaces:
            return removals != seen
        return removals > 0 and seen == 0

    def _take_back(self) -> Steps:
        for _count in self._delete_staged(self.import_.games.all()):
            yield
        self._update(state=Import.State.DRAFT, written=0)

    def _delete_others_staged(self) -> Steps:
        """Replaced games, or those of an import that was cut off in an earlier version."""
        for _count in self._delete_staged(self.import_.log.games.exclude(imported_by=self.import_)):
            yield

    def _stage(self) -> Steps:
        yield from self._delete_others_staged()
        staged = set(self.import_.games.values_list("source_key", flat=True))
        entries = list(self._entries())
        waiting = [entry for entry in entries if entry[0] not in staged]
        done = len(entries) - len(waiting)
        self.job.report(done=done, total=len(entries))
        for batch in in_batches(waiting, parts.GAMES_A_PART):
            done += len(batch)
            report = partial(self._report, done)
            services.stage_games(me=self.me, job=self.import_, entries=batch, first=report)
            yield

    def _entries(self) -> Iterator[tuple[str, str, GameRecord]]:
        """As `stage_games` takes them."""
        proposal = self.proposal
        removed = proposal.replacement.removed if proposal.replaces else []
        keys_in_use = {game.source_key for game in removed}
        adds_again = self.job.arguments.get("again") and not proposal.replaces
        for number, plan in enumerate(proposal.plans):
            new = {id(game) for game in plan.new}
            for place, game in enumerate(plan.games):
                if id(game) in new:
                    prefix = services.SUCCESSOR if game.source_key in keys_in_use else ""
                    yield prefix + game.source_key, game.identity, game.record
                elif adds_again:
                    yield source_key("again", self.import_.uuid, number, place), "", game.record

    def _report(self, done: int) -> None:
        self.job.report(done=done)
        Import.objects.filter(pk=self.import_.pk).update(written=done)

    def _publish(self) -> None:
        proposal = self.proposal
        replacement = proposal.replacement
        traces = traces_of(self.import_, proposal)
        removed = len(replacement.removed) if proposal.replaces else 0
        kept = len(replacement.kept) if proposal.replaces else 0
        outcome = outcome_of(proposal.plans, removed=removed, kept=kept)
        with writing(self.import_.log):
            if proposal.replaces:
                added = replace_earlier(self.import_, replacement)
            else:
                added = services.publish_games(of_import=self.import_)
            if added or kept:
                ImportedFile.objects.bulk_create(traces)
            learn(self.me, self.files, proposal.naming.names, self.answers)
            outcome["added"] = added
            self._update(state=Import.State.DONE, total=added + kept, outcome=outcome, preview=None)
            is_mended = not any(plan.already_there for plan in proposal.plans)
            self.job.report(outcome={"added": added, "is_mended": is_mended})

    def _mend(self) -> Steps:
        if self.job.outcome.get("is_mended", True):
            return
        plans = self.proposal.plans
        games: list[tuple[int, CheckedGame]] = [
            (number, game) for number, plan in enumerate(plans) for game in plan.already_there
        ]
        names_opponent = any(plan.file.names_opponent for plan in plans)
        for batch in in_batches(games, parts.GAMES_A_PART):
            self.mending.mend(batch, names_opponent=names_opponent)
            self.job.report()
            yield
        with writing(self.import_.log):
            self._update(outcome={**(self.import_.outcome or {}), "mended": self.mending.count})
            self.job.report(outcome={**self.job.outcome, "is_mended": True})


class AddGamesByCommand(AddGames):
    """The command has read its files itself. If it is killed, its import ends absent."""

    can_resume = False

    def __init__(self, job: Job, proposal: Proposal | None = None) -> None:
        super().__init__(job)
        self._has_proposal = proposal is not None
        if proposal:
            self.proposal = proposal

    def _read(self) -> Steps:
        if not self._has_proposal and not self._is_published:
            raise InterruptedError
        yield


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
        for deleted in self._delete_staged(self.import_.games.all()):
            self.job.report(done=self.job.done + deleted)
            yield

    def can_give_up(self) -> bool:
        return Import.objects.filter(pk=self.import_.pk, state=Import.State.DONE).exists()

    def title(self) -> str:
        return _("Undoing the import")

    def ending(self) -> str:
        return _("The import is undone.")
