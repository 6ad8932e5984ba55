"""Parsing an import's uploads under the user's answers. A ZIP is the files in it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import PurePosixPath
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.formats import Options, UnreadableFileError
from games.formats.archives import MAX_UNPACKED_BYTES, is_archive, members
from games.importing.answers import ME, Answers
from games.importing.checking import CheckedFile, own_names, unreadable
from games.importing.for_clubs import check_for_log
from games.importing.memory import Remembered, recall
from games.models import ImportFile
from games.rules import Result
from games.wording.problems import explain
from players.counts import Count
from players.models import Player
from players.names import name_key

_NAMED_IN_A_REMARK = 5


class Asked(NamedTuple):
    """A sheet's question, in words."""

    text: str
    readings: Sequence[str]
    chosen: str


@dataclass
class ReadFile:
    key: str  # the upload's; for a member of a ZIP, also a dot and its number
    file: CheckedFile
    questions: Sequence[Asked] = ()
    is_recalled: bool = False  # read with the choices for an earlier sheet
    has_rows_to_mend: bool = False
    upload_remark: str = ""  # about the ZIP that it is the first of
    size: int = 0  # in bytes; known only while it is read

    @property
    def shape(self) -> str:
        return self.file.outline.shape

    @property
    def awaits_an_answer(self) -> bool:
        return self.file.needs_date_order or any(not asked.chosen for asked in self.questions)


class UploadReader:
    def __init__(self, me: Player, answers: Answers) -> None:
        self._me = me
        self._answers = answers
        self._memory = recall(me.log)
        mapped = [key for key, target in answers.names.items() if target == ME]
        self._own_names = [*own_names(me), *mapped]
        self._unpacked_bytes = 0

    def read(self, upload: ImportFile) -> Iterator[ReadFile]:
        data = bytes(upload.data)
        if is_archive(data):
            yield from self._read_archive(upload, data)
        else:
            yield self._read_file(str(upload.pk), upload.name, data)

    def _read_archive(self, upload: ImportFile, data: bytes) -> Iterator[ReadFile]:
        passed_over: list[str] = []
        try:
            unpacked = list(members(data, passed_over))
        except UnreadableFileError as error:
            yield ReadFile(str(upload.pk), unreadable(upload.name, explain(error.problem)))
            return
        self._unpacked_bytes += sum(len(content) for _path, content in unpacked)
        if self._unpacked_bytes > MAX_UNPACKED_BYTES:
            reason = _("The ZIPs together hold more than %(megabytes)d MB. Bring them in parts.")
            reason %= {"megabytes": MAX_UNPACKED_BYTES // 1_000_000}
            yield ReadFile(str(upload.pk), unreadable(upload.name, reason), size=MAX_UNPACKED_BYTES)
            return
        for number, (path, content) in enumerate(unpacked, 1):
            read = self._read_file(f"{upload.pk}.{number}", path, content)
            if number == 1 and passed_over:
                read.upload_remark = _passed_over(passed_over)
            yield read

    def _read_file(self, key: str, name: str, data: bytes) -> ReadFile:
        said = self._answers.about(key)
        memory = self._memory if self._answers.recalls(key) else {}
        options = Options(
            me=self._answers.me,
            file_name=PurePosixPath(name).name,
            date_order=said.date_order,
            columns=said.columns,
            readings=said.readings,
            results=said.results,
            remembered={shape: remembered.choices for shape, remembered in memory.items()},
            also_me=self._own_names,
            editions=self._answers.editions,
        )
        file = check_for_log(self._me, name, data, options)
        remembered = memory.get(file.outline.shape)
        user = self._user_in(file, options, remembered or Remembered())
        if user != options.me:
            file = check_for_log(self._me, name, data, replace(options, me=user))
        questions = [
            Asked(explain(question.problem), question.readings, question.chosen)
            for question in file.outline.questions
        ]
        return ReadFile(
            key=key,
            file=file,
            questions=questions,
            is_recalled=remembered is not None,
            has_rows_to_mend=any(refusal.cells for refusal in file.refused),
            size=len(data),
        )

    def _user_in(self, file: CheckedFile, options: Options, remembered: Remembered) -> str:
        """Only a first reading shows a sheet's shape, and whom the reader takes for the user."""
        meanings = {**remembered.choices.results, **options.results}
        not_me = {name_key(word) for word, result in meanings.items() if result is not Result.WIN}
        if name_key(file.guessed_me) in not_me:
            return self._me.name
        if options.me and file.outline.unknown_results and file.has_only_opponents:
            # The user's name is about the other files, and keeps this one from finding its owner.
            return options.me if not_me else ""
        if remembered.me and not options.me and _marks_other(file, remembered.me):
            return remembered.me
        return options.me


def _marks_other(file: CheckedFile, name: str) -> bool:
    """Whether the reader took anyone else for the user, or nobody."""
    sides = (side for game in file.games if game.names_me for side in game.record.sides)
    marked = {name_key(side.name) for side in sides if side.me}
    return not file.names_me or bool(marked - {name_key(name)})


def _passed_over(paths: Sequence[str]) -> str:
    named = ", ".join(paths[:_NAMED_IN_A_REMARK])
    more = ", …" if len(paths) > _NAMED_IN_A_REMARK else ""
    text = ngettext(
        "%(count)s file in the ZIP holds no games: %(names)s",
        "%(count)s files in the ZIP hold no games: %(names)s",
        len(paths),
    )
    return text % {"count": Count(len(paths)), "names": named + more}
