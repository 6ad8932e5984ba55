"""The preview's part about sheets: their questions, result words and columns."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from django.utils.translation import gettext as _
from xlsxwriter.utility import xl_col_to_name

from games.formats.entries import SheetChoices
from games.importing.answers import YES, Answers
from games.importing.memory import Remembered, recall
from games.importing.reading import ReadFile
from games.rules import Result
from games.wording.readings import READING_NAMES
from players.models import Log, Player
from players.names import one_line

# Together these keep the form under Django's limit of 1,000 fields.
_MOST_SHEETS = 10
_MOST_COLUMNS = 400
_MOST_WORDS = 30
_LONGEST_WORD = 200
_EXAMPLES = 3


def sheets_preview(
    me: Player, files: Sequence[ReadFile], answers: Answers, fields: dict[str, str]
) -> dict[str, Any]:
    """Sheets of one shape are shown as one. Those that need the user come first."""
    by_shape = defaultdict(list)
    for read in files:
        if read.file.columns or read.awaits_an_answer:
            by_shape[read.shape or read.key].append(read)
    memory = recall(me.log)
    sheets = []
    alike = {}
    columns = 0
    for group in sorted(by_shape.values(), key=_urgency)[:_MOST_SHEETS]:
        columns += len(group[0].file.columns)
        if columns > _MOST_COLUMNS:
            break
        alike[group[0].key] = [read.key for read in group]
        sheets.append(_Sheet(group, answers, memory.get(group[0].shape), fields).as_json(me.log))
    return {"sheets": sheets, "alike": alike}


def _urgency(group: Sequence[ReadFile]) -> tuple[bool, bool]:
    """False sorts first."""
    is_settled = not any(read.awaits_an_answer for read in group)
    return is_settled, not any(read.file.refused for read in group)


def _meanings(log: Log, *, are_names: bool) -> list[tuple[Result, str]]:
    if are_names:
        keeper = _("Whoever kept the sheet") if log.is_club else _("Me")
        return [(Result.WIN, keeper), (Result.LOSS, _("The opponent")), (Result.DRAW, _("A draw"))]
    return [(Result.WIN, _("A win")), (Result.DRAW, _("A draw")), (Result.LOSS, _("A loss"))]


class _Sheet:
    def __init__(
        self,
        group: Sequence[ReadFile],
        answers: Answers,
        remembered: Remembered | None,
        fields: dict[str, str],
    ) -> None:
        self._group = group
        self._first = group[0]
        self._said = answers.about(self._first.key)
        self._has_memory = remembered is not None
        is_recalled = self._first.is_recalled
        self._recalled = remembered.choices if remembered and is_recalled else SheetChoices()
        self._has_winners = any(column.role == "winner" for column in self._first.file.columns)
        self._fields = fields

    def as_json(self, log: Log) -> dict[str, Any]:
        file = self._first.file
        questions = [*self._date_question(), *self._questions()]
        words_are_names = self._has_winners and file.has_only_opponents
        recall_value = YES if self._first.is_recalled else ""
        return {
            "name": file.name,
            "others": len(self._group) - 1,
            "open_questions": [question for question in questions if not question["value"]],
            "settled_questions": [question for question in questions if question["value"]],
            "words": self._words(),
            "words_are_names": words_are_names,
            "meanings": _meanings(log, are_names=words_are_names),
            "columns": self._columns(),
            "shows_columns": bool(self._said.columns) or self._is_unread(),
            "recall": self._field("recall", recall_value) if self._has_memory else None,
        }

    def _is_unread(self) -> bool:
        file = self._first.file
        return not (file.games or self._first.awaits_an_answer or file.outline.unknown_results)

    def _field(self, subject: str, value: str, **shown: object) -> dict[str, Any]:
        field = f"{subject}-{self._first.key}"
        self._fields[field] = value
        return {"field": field, "value": value, **shown}

    def _date_question(self) -> list[dict[str, Any]]:
        is_open = any(read.file.needs_date_order for read in self._group)
        order = self._said.date_order or self._recalled.date_order
        question = self._field(
            "order",
            "" if is_open else order or "",
            text=_("What comes first in this file’s dates, as in 03/04/24?"),
            options=[("dmy", _("Day")), ("mdy", _("Month")), ("ymd", _("Year"))],
        )
        return [question] if is_open or order else []

    def _questions(self) -> list[dict[str, Any]]:
        asked = [question for read in self._group for question in read.questions]
        open_last = sorted(asked, key=lambda question: not question.chosen)
        by_subject = {min(question.readings): question for question in open_last}
        return [
            self._field(
                f"reading-{subject}",
                question.chosen,
                text=question.text,
                options=[(key, str(READING_NAMES.get(key, key))) for key in question.readings],
            )
            for subject, question in by_subject.items()
        ]

    def _guesses(self) -> dict[str, Result]:
        """A winner who is taken for the user may as well be an opponent's nickname."""
        names = [read.file.guessed_me for read in self._group] if self._has_winners else []
        return {name: Result.WIN for name in names if name}

    def _words(self) -> list[dict[str, Any]]:
        """The unknown ones first, so that any number of them can be mapped in turn."""
        meanings = {**self._guesses(), **self._recalled.results, **self._said.results}
        unknown = [word for read in self._group for word in read.file.outline.unknown_results]
        mappable = [one_line(word) for word in unknown if len(word) <= _LONGEST_WORD]
        words = list(dict.fromkeys([*mappable, *meanings]))[:_MOST_WORDS]
        return [
            self._field(f"word-{word}", meanings.get(word, ""), word=word) for word in sorted(words)
        ]

    def _columns(self) -> list[dict[str, Any]]:
        file = self._first.file
        examples = dict(enumerate(file.outline.examples))
        columns = []
        for place, column in enumerate(file.columns):
            cells = [cell[:30] for cell in examples.get(place, ()) if cell][:_EXAMPLES]
            if column.title or column.role or cells:
                title = column.title or _("Column %(letter)s") % {"letter": xl_col_to_name(place)}
                columns.append(
                    self._field(f"column-{place}", column.role, title=title, cells=cells)
                )
        return columns
