"""What the user has changed in the preview's form.

The form sends every field, but only one that differs from how it was shown is an answer.
A field about one file ends in that file's key, as in `column-2-17`.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from games.formats import DateOrder
from games.formats.entries import SheetChoices
from games.rules import Result
from games.wording.columns import COLUMN_NAMES
from players.names import MAX_NAME_LENGTH, name_key, one_line

NOBODY = "?"  # the answer to "who are you?" of someone who is not in the files
ME = "me"  # what a name can be mapped to, besides `as_player(name)`
YES = "yes"

_PLAYER = "="
_ABOUT_A_FILE = ("column-", "order-", "reading-", "word-", "recall-")
_FORMER_FIELD = re.compile(r"(me|opponent)-\d+")  # these were once asked of each file


def as_player(name: str) -> str:
    return _PLAYER + name


def player_of(target: str) -> str:
    return target.removeprefix(_PLAYER)


def name_field(name: str) -> str:
    return f"name-{name_key(name)}"


@dataclass(frozen=True)
class Answers:
    fields: Mapping[str, str]

    @property
    def me(self) -> str:
        return self.fields.get("me", "")

    @property
    def opponent(self) -> str:
        return self.fields.get("opponent", "")[:MAX_NAME_LENGTH]

    @property
    def names(self) -> dict[str, str]:
        """Who is meant, by the key of a name in the files."""
        return {
            key: target[: MAX_NAME_LENGTH + 1]
            for key, target in self._starting("name-").items()
            if target == ME or (target.startswith(_PLAYER) and name_key(player_of(target)))
        }

    @property
    def editions(self) -> frozenset[str]:
        return frozenset(title for title, tick in self._starting("edition-").items() if tick)

    @property
    def brings_notes(self) -> bool:
        """Only a club's preview asks, since all its members would read them."""
        return self.fields.get("notes", YES) == YES

    @property
    def corrects_the_reading(self) -> bool:
        return any(field == "me" or field.startswith(_ABOUT_A_FILE) for field in self.fields)

    def replaces(self, *, by_default: bool) -> bool:
        return self.fields["replace"] == YES if "replace" in self.fields else by_default

    def recalls(self, file: str) -> bool:
        """Whether the choices for an earlier sheet of its shape hold for this file."""
        return self.fields.get(f"recall-{file}", YES) == YES

    def about(self, file: str) -> SheetChoices:
        columns = self._starting("column-", file)
        words = self._starting("word-", file)
        order = self.fields.get(f"order-{file}")
        return SheetChoices(
            columns={
                int(place): role
                for place, role in columns.items()
                if role in COLUMN_NAMES and place.isdecimal() and len(place) < 5
            },
            readings=frozenset(self._starting("reading-", file).values()),
            results={word: Result(said) for word, said in words.items() if said in list(Result)},
            date_order=DateOrder(order) if order in list(DateOrder) else None,
        )

    def _starting(self, start: str, file: str = "") -> dict[str, str]:
        end = f"-{file}" if file else ""
        return {
            field.removeprefix(start).removesuffix(end): value
            for field, value in self.fields.items()
            if field.startswith(start) and field.endswith(end)
        }


def answers_in(form: Mapping[str, Any]) -> dict[str, str]:
    """All that a form says. Without the preview that it came from, every field is an answer."""
    answers = {}
    for sent_as, value in form.items():
        former = _FORMER_FIELD.fullmatch(sent_as)
        answers[former[1] if former else sent_as] = one_line(value)[:200]
    answers.pop("csrfmiddlewaretoken", None)
    return answers


def changes_in(form: Mapping[str, Any], preview: Mapping[str, Any]) -> dict[str, str]:
    """The fields that came back other than the preview showed them."""
    shown = preview["fields"]
    changes: dict[str, str] = {}
    for field, value in answers_in(form).items():
        if field in shown and shown[field] != value:
            changes |= dict.fromkeys(_for_alike_files(field, preview), value)
    return changes | _typed_name(form)


def needs_parsing(changes: Mapping[str, str], preview: Mapping[str, Any]) -> bool:
    """Names are mapped afterwards, unless a reader may understand more by knowing the user's."""
    if any(field.startswith((*_ABOUT_A_FILE, "edition-")) for field in changes):
        return True
    if preview["has_only_move_records"]:
        return False
    has_refusals = preview["refused"]["count"] > 0
    return "me" in changes or (ME in changes.values() and has_refusals)


def _for_alike_files(field: str, preview: Mapping[str, Any]) -> list[str]:
    """Sheets of one shape are asked about once."""
    if not field.startswith(_ABOUT_A_FILE):
        return [field]
    subject, _dash, file = field.rpartition("-")
    return [f"{subject}-{alike}" for alike in preview["alike"][file]]


def _typed_name(form: Mapping[str, Any]) -> dict[str, str]:
    """The pair of text fields by which any name can be mapped, however many there are."""
    name = one_line(form.get("typed-name", ""))[:MAX_NAME_LENGTH]
    player = one_line(form.get("typed-player", ""))[:MAX_NAME_LENGTH]
    return {name_field(name): as_player(player)} if name and player else {}
