from collections.abc import Sequence
from functools import cached_property

from django.utils.translation import gettext as _

from games.importing import parts
from games.importing.answers import Answers
from games.importing.jobs.base import ImportWork
from games.importing.planning import Proposal, propose
from games.importing.preview import is_current, make_preview
from games.importing.reading import ReadFile, UploadReader
from games.importing.refused_rows import rows_to_mend
from games.models import ImportFile
from jobs.batches import batches_of
from jobs.models import Job
from jobs.work import Steps
from players.writing import writing

_PARTS_LOADED_AT_ONCE = 4
# The runner pauses after each step, so a step takes many small files.
_BYTES_A_STEP = 500_000


class ReadFiles(ImportWork):
    """Parses the files under the user's answers, and stores what they hold and the preview.

    With the argument `is_parsed`, the stored parts still hold and only the preview is made anew.
    """

    is_worth_listing = False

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
        self.job.report(done=0, total=self._games_read())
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
                    self.job.report(done=self._games_read())
                    yield
            self._keep_refused_rows(upload, self.files[first:])

    def _games_read(self) -> int:
        return sum(len(read.file.games) for read in self.files)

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
